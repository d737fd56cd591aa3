"""Draw the pictures that messengers show for a link, from the site's own cards and bull."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from games.engine import heads
from tests.support.browser import find_chromium

STATIC = Path(__file__).resolve().parents[1] / "static"
BULLS = {"play": "bull", "win": "bull-happy"}
CARDS = (7, 25, 40, 55, 66, 104)
# Some messengers crop it to the middle square, so the bull and the name stay within that.
PAGE = """<!doctype html>{styles}
<body style="margin: 0; height: 630px; overflow: hidden; background: var(--felt); --card-w: 168px">
<img src="{bull}" style="position: absolute; top: 70px; left: 410px; width: 380px">
<p style="position: absolute; top: 390px; width: 100%; margin: 0; color: var(--cream);
          font: 800 132px/1.2 var(--font-display); text-align: center">Nimmt</p>
{cards}
"""
CARD = '<span class="card h{}{}" style="position: absolute; {}; rotate: {}deg">{}</span>'
PLACES = (
    ("left: 40px; top: 40px", -14),
    ("left: 170px; top: 190px", 6),
    ("left: 50px; top: 365px", -8),
    ("right: 40px; top: 40px", 12),
    ("right: 170px; top: 190px", -7),
    ("right: 50px; top: 365px", 9),
)


def page_with(bull):
    sheets = (STATIC / "css" / f"{name}.css" for name in ("tokens", "base", "cards"))
    cards = (
        CARD.format(heads(card), " long" * (card >= 100), *place, card)
        for card, place in zip(CARDS, PLACES, strict=True)
    )
    return PAGE.format(
        styles="".join(f'<link rel="stylesheet" href="{sheet.as_uri()}">' for sheet in sheets),
        bull=(STATIC / "art" / f"{bull}.svg").as_uri(),
        cards="".join(cards),
    )


def main():
    executable = find_chromium()
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        # The heads on a card are a mask, which Chromium does not load from a file without this.
        flags = ["--allow-file-access-from-files"]
        browser = playwright.chromium.launch(executable_path=executable, args=flags)
        page = browser.new_page(viewport={"width": 1200, "height": 630})
        for name, bull in BULLS.items():
            source = Path(folder, f"{name}.html")
            source.write_text(page_with(bull))
            page.goto(source.as_uri(), wait_until="networkidle")
            page.screenshot(path=STATIC / "art" / f"preview-{name}.png")


if __name__ == "__main__":
    main()
