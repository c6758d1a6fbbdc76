PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test check check-browser screenshot

play: .venv/installed
	@$(BIN)/mazerace

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses 3

check: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

check-browser:
	npm install --no-audit --no-fund
	npm run check

screenshot: .venv/installed
	$(BIN)/python docs/screenshot.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Maze Race needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed
