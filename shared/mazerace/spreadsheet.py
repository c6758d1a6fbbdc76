"""CSV that a spreadsheet opens rightly, whatever text people have put in it."""

import csv
import io
from collections.abc import Iterable

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def spreadsheet(heading: str, rows: Iterable[Iterable[object]]) -> bytes:
    """`heading` names the columns, with commas between them."""
    text = io.StringIO()
    csv.writer(text).writerows([heading.split(","), *(map(_as_text, row) for row in rows)])
    # Without a byte order mark, Excel garbles every letter outside ASCII.
    return text.getvalue().encode("utf-8-sig")


def _as_text(value: object) -> object:
    """Quote what a spreadsheet would run as a formula. Some also begin a cell at a semicolon."""
    if not isinstance(value, str):
        return value
    parts = value.split(";")
    return ";".join(f"'{it}" if it.lstrip(' "').startswith(_FORMULA_STARTS) else it for it in parts)
