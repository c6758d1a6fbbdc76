PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test check check-browser screenshot test-lowest types

play: .venv/installed
	@$(BIN)/mazerace

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses 3

test-lowest: .venv/installed-dev
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --resolution lowest-direct --editable '.[dev]'
	.venv/lowest/bin/pytest --numprocesses 3

check: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

types: .venv/installed-dev
	$(BIN)/python -m tools.protocol_types

check-browser:
	npm install --no-audit --no-fund
	npm run check

screenshot: .venv/installed-dev
	$(BIN)/python docs/screenshot.py
	$(BIN)/python -m docs.browser_screenshot

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Maze Race needs Python 3.11 or newer: try make PYTHON=python3.11")'
	@echo "Making a Python environment in .venv."
	@$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	@echo "Installing Maze Race. This takes about a minute, and happens once."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	@echo "Installing Maze Race and its test tools. This takes a minute or two, and happens once."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed
