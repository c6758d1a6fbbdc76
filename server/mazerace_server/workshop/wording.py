"""The file readers advise options of the command line. A page has controls in their place."""

import re

_WALL_BOX = "under “If a file is misread”"

_REWORDINGS = (
    (r"symbols with --wall", f"symbols {_WALL_BOX}"),
    (r"given with --wall", "that you named"),
    (r"leave out --wall", "name no wall symbols"),
    (r"give --wall dark", f"type “dark” {_WALL_BOX}"),
    (r"--wall is", "the walls are"),
    (r"With --wall", "If you name the wall symbols"),
    (
        r"(give|choose) [a-z ]*--(from|to)( ROW,COL)?( and --to( ROW,COL)?)?",
        "use the Start and Goal tools",
    ),
)


def for_the_page(message: str) -> str:
    for pattern, words in _REWORDINGS:
        message = re.sub(pattern, words, message)
    return message
