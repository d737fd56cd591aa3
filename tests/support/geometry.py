"""Measures a table's page for what is covered, out of sight, cut short or too small."""

# Each must have a place of its own, and the first ones must be there.
ALWAYS = ["#seats li", "#rows li > div", "#hand [data-card]", '[data-opens="menu-dialog"]']
AT_TIMES = [
    "#progress > p",
    "#played li",
    "#prompt p",
    "#preview",
    ".play-actions .btn",
    ".hint",
    ".coach",
    ".special",
    "#offline p",
]
SMALLEST_TEXT = 10
SMALLEST_CARD = 24

FAULTS = """async ([always, atTimes, smallestText, smallestCard, mayScroll]) => {
    await new Promise(requestAnimationFrame);  // by then the page has heard of its new size
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = (thing) => thing.getBoundingClientRect();
    const isShown = (element) => {
        for (let each = element; each; each = each.parentElement) {
            if (getComputedStyle(each).clipPath.startsWith("inset(50%")) return false;
        }
        return element.checkVisibility({visibilityProperty: true}) && box(element).height > 1;
    };
    const name = (element) => `"${element.textContent.trim().replace(/\\s+/g, " ").slice(0, 30)}"`;
    const holds = (outer, inner, slack = 1) =>
        inner.left > outer.left - 1 && inner.right < outer.right + 1
        && inner.top > outer.top - slack && inner.bottom < outer.bottom + slack;
    const faults = always.filter((each) => !all(each).length || !all(each).every(isShown))
        .map((each) => `${each} is missing`);

    const isWide = getComputedStyle(document.querySelector(".play-side")).position === "static";
    const beside = isWide ? ".turn-log" : ".open-hands";
    const parts = all([...always, ...atTimes, beside]).filter(isShown);
    const window = {left: 0, top: 0, right: innerWidth, bottom: mayScroll ? Infinity : innerHeight};
    parts.forEach((one, index) => {
        const a = box(one);
        if (!holds(window, a)) faults.push(`${name(one)} is off the screen`);
        for (const other of parts.slice(index + 1)) {
            const b = box(other);
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (across > 1 && down > 1) faults.push(`${name(one)} meets ${name(other)}`);
        }
    });
    if (all("#hand [data-card]").some((card) => box(card).width < smallestCard)) {
        faults.push("The hand is too small to tap");
    }

    // A name shows either whole or in its short form.
    const pen = document.createElement("canvas").getContext("2d");
    const short = (label) => getComputedStyle(label, "::before").content.split('"')[1];
    const isWhole = (label) => holds(box(label), box(label.firstElementChild), 4);
    for (const list of ["#seats", "#played", "#open_hands"]) {
        const labels = all(`${list} [data-short]`).filter(isShown);
        const shown = labels.map((each) => isWhole(each) ? each.textContent : short(each));
        if (new Set(shown).size < shown.length) faults.push(`Look alike: ${shown}`);
        for (const label of labels.filter((each) => !isWhole(each))) {
            pen.font = getComputedStyle(label).font;
            const isCut = pen.measureText(short(label)).width > box(label).width + 1;
            if (isCut || isWide) faults.push(`${name(label)} is cut`);
        }
    }

    const texts = document.createTreeWalker(document.querySelector(".play"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, parent = text.parentElement;
        if (!text.data.trim() || !isShown(parent) || parent.closest("#side, .marker")) continue;
        if (parseFloat(getComputedStyle(parent).fontSize) < smallestText) {
            faults.push(`${name(text)} is tiny`);
        }
        const frame = parent.closest("button, .open-hands i, p, li");
        const range = document.createRange();
        range.selectNode(text);
        if (frame && !parent.closest("[data-short]") && !holds(box(frame), box(range), 6)) {
            faults.push(`${name(text)} is cut`);
        }
    }
    return faults;
}"""


def faults_at(page, sizes, *, needed=(), may_scroll=False):
    """What is wrong at each size of window. The page is left at the last."""
    found = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        limits = [[*ALWAYS, *needed], AT_TIMES, SMALLEST_TEXT, SMALLEST_CARD, may_scroll]
        if faults := page.evaluate(FAULTS, limits):
            found[f"{width}x{height}"] = faults
    return found
