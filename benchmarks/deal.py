"""How long a deal against bots takes in Chromium, for a player who decides in a fixed time.

python -m benchmarks.deal [--deals 5] [--decide 0.6]
"""

import argparse
import statistics

from playwright.sync_api import sync_playwright

from benchmarks.load.sites import on_sqlite
from tests.support.browser import LEAN, PHONE, find_chromium

FAST = {"oneTap": True, "lastCard": True}
PACES = {
    "Two taps, calm reveal": {},
    "Two taps, quick reveal": {"reveal": "quick"},
    "One tap, quick reveal": FAST | {"reveal": "quick"},
    "One tap, no reveal": FAST | {"reveal": "instant"},
}
# The player watches every reveal to its end, and decides only then. They live in the page, so
# that Playwright's own round trips are not counted.
PLAY_A_DEAL = """async ([pace, decideMs]) => {
    const SECOND_TAP_MS = 300;
    const find = (selector) => document.querySelector(selector);
    const pause = (ms) => new Promise((done) => setTimeout(done, ms));
    const began = performance.now();
    for (let answered = null; ; await pause(10)) {
        const {asks, decision} = find("#prompt [data-asks]").dataset;
        if (find("[data-ui-reveal]")) continue;
        if (asks === "over") return (performance.now() - began) / 1000;
        if (decision === answered || !["card", "row"].includes(asks)) continue;
        answered = decision;
        const cards = document.querySelectorAll("#hand [data-card]");
        if (asks === "card" && pace.lastCard && cards.length === 1) continue;
        await pause(decideMs);
        (asks === "row" ? find("[data-take-row]") : cards[cards.length >> 1]).click();
        if (asks === "row" || pace.oneTap) continue;
        await pause(SECOND_TAP_MS);
        find("#lock-in").click();
    }
}"""


def sit_down(browser, url, pace):
    page = browser.new_context(**PHONE).new_page()
    page.goto(url)
    page.evaluate("pace => localStorage.setItem('nimmt.preferences', JSON.stringify(pace))", pace)
    page.get_by_role("button", name="Play against bots").click()
    page.locator('[data-connection="live"] #hand').wait_for()
    return page


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=5)
    parser.add_argument("--decide", type=float, default=0.6, help="seconds for each decision")
    parser.add_argument("--only", default="", help="the paces whose name has these words")
    options = parser.parse_args()
    if options.decide < 0.5:
        parser.error("--decide must be 0.5 or more: a hastier tap only chooses its card")
    with on_sqlite() as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=LEAN)
        for name, pace in PACES.items():
            if options.only not in name:
                continue
            seconds = []
            for _deal in range(options.deals):
                page = sit_down(browser, site.urls[0], pace)
                seconds.append(page.evaluate(PLAY_A_DEAL, [pace, options.decide * 1000]))
                page.context.close()
            print(f"{name}: median {statistics.median(seconds):.1f} s, most {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
