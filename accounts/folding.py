"""Forms of a text in which spellings that people take for the same compare equal."""

import unicodedata
from functools import lru_cache

from confusable_homoglyphs import confusables


def tidy(text: str) -> str:
    """Normalise the Unicode form and the spaces, keeping the letter case."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def fold(text: str) -> str:
    """The same for every letter case and Unicode form of `text`."""
    return tidy(tidy(text).casefold())


def skeleton(text: str) -> str:
    """Roughly what `text` looks like: no accents, no invisible marks, Latin for look-alikes."""
    visible = (
        character
        for character in unicodedata.normalize("NFKD", text)
        if unicodedata.category(character) not in {"Mn", "Me", "Cf"}
    )
    return "".join(map(_latin_twin, visible)).casefold()


@lru_cache(maxsize=4096)
def _latin_twin(character: str) -> str:
    if character.isascii():
        return character
    for found in confusables.confusables_data.get(character, []):
        twin: str = found["c"]
        if twin.isascii() and twin.isalnum():
            return twin
    return character
