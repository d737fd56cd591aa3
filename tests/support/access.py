"""The accessibility check: axe-core with the rules of WCAG 2.2 AA."""

from axe_playwright_python.base import AXE_SCRIPT

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Contrast is judged on what stays, not on a frame in the middle of a fade.
FINISH_ANIMATIONS = """() => document.getAnimations()
    .filter(animation => animation.effect.getComputedTiming().endTime <= 3000)
    .forEach(animation => animation.finish())"""


def assert_accessible(page):
    if not page.evaluate("() => 'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    page.evaluate(FINISH_ANIMATIONS)
    options = {"runOnly": {"type": "tag", "values": WCAG_22_AA}, "resultTypes": ["violations"]}
    options["preload"] = False  # Preloading injects a style element, which the CSP refuses.
    violations = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    report = [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]
    assert not report, f"{page.url} breaks WCAG 2.2 AA:\n" + "\n".join(report)
