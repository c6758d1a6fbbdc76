import ast
from pathlib import Path

import pytest

import mazerace.files
from mazerace_server.workshop.wording import for_the_page


def test_no_advice_of_the_file_readers_names_an_option_on_the_page():
    advice = [
        node.value
        for source in Path(mazerace.files.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(source.read_text("utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and " --" in node.value
    ]
    assert len(advice) > 10
    assert [it for it in map(for_the_page, advice) if " --" in it or "(--" in it] == []


@pytest.mark.parametrize("count", [-1, 0, 101, 501])
async def test_any_wrong_count_of_sheets_is_told_the_servers_limit(site, count):
    _, answer = await site.ask("/api/mazes/sheets", {"sheets": {"count": count}})
    assert answer["message"] == "A server makes from 1 up to 100 sheets of this size at a time."
