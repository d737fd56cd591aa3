"""The operator's list of forbidden words."""

import re
from fnmatch import fnmatchcase

from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.folding import skeleton
from accounts.policy import site_policy

_WORD = re.compile(r"[^\W_]+")
_PATTERN_WORD = re.compile(r"(?:[^\W_]|\*)+")
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])")


def readings(text: str) -> set[tuple[str, ...]]:
    """The words that a reader may see in `text`: as spaced, split as in "BigBot7", and joined."""
    spaced = tuple(_WORD.findall(skeleton(text)))
    split = tuple(_WORD.findall(skeleton(_JOINT.sub(" ", text))))
    return {spaced, split, ("".join(spaced),)}


def require_clean(text: str) -> None:
    entries = site_policy().forbidden_words.splitlines()
    phrases = [_PATTERN_WORD.findall(skeleton(entry)) for entry in entries]
    if any(_holds(words, phrase) for words in readings(text) for phrase in phrases if phrase):
        raise Refusal(_("That contains a word that is not allowed on this site."))


def _holds(words: tuple[str, ...], phrase: list[str]) -> bool:
    return any(
        all(map(fnmatchcase, words[start:], phrase))
        for start in range(len(words) - len(phrase) + 1)
    )
