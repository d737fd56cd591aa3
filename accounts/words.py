"""The operator's list of forbidden words."""

import re
from fnmatch import fnmatchcase
from functools import lru_cache

from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.folding import fold, skeleton
from accounts.models import site_policy

Words = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+")
_WORD_WITH_STARS = re.compile(r"(?:[^\W_]|\*)+")
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])")
_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")


def readings(text: str) -> set[Words]:
    """The words that a reader may see in `text`: as spaced, and split as in "BigBot7"."""
    spellings = (text, fold(text), _JOINT.sub(" ", text))
    plain = {tuple(_WORD.findall(skeleton(spelling))) for spelling in spellings}
    return plain | {tuple(map(_read_digits, words)) for words in plain}


def require_clean(text: str) -> None:
    phrases = _phrases(site_policy().forbidden_words)
    for words in readings(text) if phrases else ():
        spelt_out = ("".join(words),)
        if spelt_out in phrases or any(_holds(words, phrase) for phrase in phrases):
            raise Refusal(_("That contains a word that is not allowed on this site."))


def _read_digits(word: str) -> str:
    # A bare number is a card, not a disguise.
    return word if word.isdigit() else word.translate(_DIGITS_AS_LETTERS)


@lru_cache(maxsize=1)
def _phrases(listing: str) -> frozenset[Words]:
    entries = (_WORD_WITH_STARS.findall(skeleton(fold(line))) for line in listing.splitlines())
    return frozenset(tuple(entry) for entry in entries if "".join(entry).strip("*"))


def _holds(words: Words, phrase: Words) -> bool:
    if "*" not in phrase[0] and phrase[0] not in words:
        return False
    starts = range(len(words) - len(phrase) + 1)
    return any(all(map(fnmatchcase, words[start:], phrase)) for start in starts)
