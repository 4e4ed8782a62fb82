"""Remakes every picture of the app from the real app: `python -m benchmarks.gallery [SLUG...]`."""

import io
import re
import sys
from pathlib import Path
from typing import Any, Literal

from PIL import Image
from playwright.sync_api import Browser, Page

from benchmarks.harness import ROOT, chromium, serving, settle
from mlviz.catalog import LESSONS
from mlviz.frame.lesson import folder_of

IMAGES = ROOT / "docs/images"
THEMES: tuple[Literal["light", "dark"], ...] = ("light", "dark")


def thumbnail_path(slug: str, theme: str) -> Path:
    return folder_of(slug) / f"thumbnail-{theme}.webp"


def visit(browser: Browser, url: str, theme: Literal["light", "dark"] = "light") -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768}, color_scheme=theme)
    page.goto(url)
    settle(page)
    page.wait_for_timeout(500)
    return page


def picture(png: bytes, width: int) -> Image.Image:
    image = Image.open(io.BytesIO(png)).convert("RGB")
    image.thumbnail((width, width), Image.Resampling.LANCZOS)
    return image


def animation(page: Page) -> None:
    """Adds a few points, drags one through the other class, and asks why."""
    box: Any = page.locator("svg[data-panel=knn] > rect").bounding_box()
    frames = []

    def move(across: float, down: float) -> None:
        page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])

    def frame() -> None:
        settle(page)
        frames.append(
            picture(page.screenshot(clip={"x": 260, "y": 50, "width": 1106, "height": 718}), 880)
        )

    page.get_by_role("button", name="B", exact=True).click()
    frame()
    for spot in (0.08, 0.2), (0.13, 0.12), (0.06, 0.1), (0.16, 0.25):
        move(*spot)
        page.mouse.down()
        page.mouse.up()
        frame()
    page.mouse.down()
    for step in range(1, 11):
        move(0.16 + 0.028 * step, 0.25 - 0.016 * step)
        frame()
    page.mouse.up()
    for spot in (0.3, 0.62), (0.55, 0.45):
        move(*spot)
        page.wait_for_timeout(300)
        frame()
    pauses = [900] + [450] * 4 + [160] * 10 + [1600] * 2
    frames[0].save(
        IMAGES / "canvas.gif", save_all=True, append_images=frames[1:], duration=pauses, loop=0
    )


def readme_gallery(columns: int = 5) -> str:
    cells = [
        f"![{lesson.name}]({thumbnail_path(slug, 'light').relative_to(ROOT).as_posix()})"
        f"<br>{lesson.title}"
        for slug, lesson in LESSONS.items()
    ]
    rows = [cells[first : first + columns] for first in range(0, len(cells), columns)]
    lines = [[""] * columns, ["---"] * columns, *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def rewrite_readme() -> None:
    readme = ROOT / "README.md"
    gallery = re.compile("(?<=<!-- gallery -->\n).*(?=<!-- end of gallery -->)", re.DOTALL)
    text = gallery.sub(f"\n{readme_gallery()}\n", readme.read_text(encoding="utf-8"))
    readme.write_text(text, encoding="utf-8")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with serving() as server, chromium() as browser:
        for slug in sys.argv[1:] or LESSONS:
            for theme in THEMES:
                with visit(browser, f"{server.url}/{slug}", theme) as page:
                    main_picture = page.locator(".canvas .panels, .st-key-charts-main").first
                    thumbnail = picture(main_picture.screenshot(), 560)
                    thumbnail.save(thumbnail_path(slug, theme), quality=82)
        if not sys.argv[1:]:
            with visit(browser, f"{server.url}/frontiers") as page:
                page.screenshot(path=IMAGES / "frontiers.png")
                animation(page)
            with visit(browser, f"{server.url}/darts?tour=4&said=2") as page:
                page.screenshot(path=IMAGES / "tour.png")
    rewrite_readme()


if __name__ == "__main__":
    main()
