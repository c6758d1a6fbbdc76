"""Makes the home screen's icons from icon.svg, in Chromium: python -m tools.icons"""

import shutil

from playwright.sync_api import sync_playwright

from mazerace_server.web.pages import STATIC

SIZES = (192, 512)
# A phone cuts an icon to a shape of its own, so the logo gets a margin and square corners.
STYLE = "<style>body { margin: 10vw; background: #4a35d0 } svg { display: block }</style>"


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for size in SIZES:
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(STYLE + (STATIC / "icon.svg").read_text("utf-8"))
            page.screenshot(path=STATIC / f"icon-{size}.png")


if __name__ == "__main__":
    main()
