"""Styles and scripts keep to what Safari 16 understands. No test here can run that browser."""

import re
from pathlib import Path

import pytest

STATIC = Path(__file__).parents[2] / "static"
PREFIXED = ("user-select", "hyphens", "backdrop-filter", "text-size-adjust", "box-decoration-break")
TOO_NEW = {
    "css": r"color-mix\(|light-dark\(|\(from |@scope|@starting-style|@property|&|:dir\(|:user-"
    r"|:popover-open|\dr?lh\b|\(width [<>]|field-sizing|anchor-name|content-visibility",
    "js": r"\(\?<[=!]|\.groupBy\(|withResolvers|checkVisibility|URL\.(canParse|parse)|Popover\("
    r"|AbortSignal\.any|fromAsync|requestIdleCallback|startViewTransition|\.(union|difference)\(",
}


def sources(kind):
    paths = sorted((STATIC / kind).rglob(f"*.{kind}"))
    assert paths
    return [(path.name, re.sub(r"(?s)/\*.*?\*/", "", path.read_text())) for path in paths]


def test_each_declaration_that_safari_would_drop_follows_one_that_it_keeps():
    for name, css in sources("css"):
        for block in re.findall(r"\{([^{}]*)\}", css):
            declarations = [each.strip() for each in block.split(";")]
            for before, each in zip(["", *declarations], declarations, strict=False):
                if with_alternative := re.fullmatch(r'(content: .*) / ".*"', each):
                    assert before == with_alternative[1], name
                if each.startswith(PREFIXED):
                    assert before == f"-webkit-{each}", name


@pytest.mark.parametrize("kind", TOO_NEW)
def test_nothing_needs_a_later_safari(kind):
    uses = [(name, re.search(TOO_NEW[kind], text)) for name, text in sources(kind)]
    assert [(name, use[0]) for name, use in uses if use] == []
