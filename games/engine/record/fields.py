"""Typed access to a JSON object, forgiving in spelling and strict in meaning."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from games.engine.cards import Cards
from games.engine.errors import gettext_noop, quote
from games.engine.record.errors import RecordError

Word = TypeVar("Word", bound=str)

MAX_WORD_LENGTH = 200  # longer text is no key or option, and slow to normalise

A_LIST = gettext_noop("%(key)s must be a list, not %(value)s.")
A_NUMBER = gettext_noop("%(key)s must be a whole number, not %(value)s.")
A_FLAG = gettext_noop("%(key)s must be true or false, not %(value)s.")
NUMBERS = gettext_noop("%(key)s must hold whole numbers, not %(value)s.")
LISTS = gettext_noop("%(key)s must hold lists of cards, such as [12, 14], not %(value)s.")


def spelt(text: str, joint: str = "-") -> str:
    """A key or a word in its one true spelling.

    >>> spelt(" Jumping Cow"), spelt("Rows-Chosen ", "_")
    ('jumping-cow', 'rows_chosen')
    """
    plain = unicodedata.normalize("NFKC", text[:MAX_WORD_LENGTH]).strip().lower()
    return re.sub(r"[\s_\-\u2010-\u2015]+", joint, plain)


def one_of(key: str, value: object, words: Iterable[Word]) -> Word:
    known: dict[str, Word] = {word: word for word in words}
    if isinstance(value, str) and spelt(value) in known:
        return known[spelt(value)]
    raise RecordError(
        gettext_noop("%(key)s must be one of %(choices)s, not %(value)s."),
        key=quote(key),
        choices=", ".join(map(quote, known)),
        value=quote(value),
    )


class Fields:
    """A JSON object. A null counts as absent, and keys that nobody asks for are ignored."""

    def __init__(self, value: object) -> None:
        if not isinstance(value, dict):
            raise RecordError(
                gettext_noop("Expected an object in curly brackets, not %(value)s."),
                value=quote(value),
            )
        self._values: dict[str, list[object]] = defaultdict(list)
        for key, item in value.items():
            self._values[spelt(key, "_")].append(item)

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None

    def as_dict(self) -> dict[str, object]:
        return {key: self.get(key) for key in self._values}

    def get(self, key: str) -> object:
        value, *others = self._values.get(key, [None])
        if others:
            raise RecordError(gettext_noop("The key %(key)s appears twice."), key=quote(key))
        return value

    def required(self, key: str) -> object:
        if key not in self:
            raise RecordError(gettext_noop("The key %(key)s is missing."), key=quote(key))
        return self.get(key)

    def items(self, key: str, *, required: bool = False) -> list[object]:
        value = self.required(key) if required else self.get(key)
        if not isinstance(value, list | None):
            raise _wrong(A_LIST, key, value)
        return value or []

    def flag(self, key: str) -> bool:
        value = self.get(key)
        if not isinstance(value, bool | None):
            raise _wrong(A_FLAG, key, value)
        return bool(value)

    def word(self, key: str, words: Iterable[Word]) -> Word:
        return one_of(key, self.required(key), words)

    def number(self, key: str, default: int | None = None) -> int:
        if default is not None and key not in self:
            return default
        return _whole(A_NUMBER, key, self.required(key))

    def index(self, key: str, count: int, default: int | None = None) -> int:
        """A seat or a row, counted from 1 in the text and from 0 in the result."""
        return _index(key, self.number(key, default), count)

    def numbers(self, key: str, *, required: bool = False) -> tuple[int, ...]:
        return tuple(_whole(NUMBERS, key, item) for item in self.items(key, required=required))

    def indexes(self, key: str, count: int) -> tuple[int, ...]:
        return tuple(_index(key, number, count) for number in self.numbers(key))

    def lists(self, key: str, *, required: bool = False) -> tuple[Cards, ...]:
        lists = []
        for inner in self.items(key, required=required):
            if not isinstance(inner, list):
                raise _wrong(LISTS, key, inner)
            lists.append(tuple(_whole(NUMBERS, key, item) for item in inner))
        return tuple(lists)


def _wrong(template: str, key: str, value: object) -> RecordError:
    return RecordError(template, key=quote(key), value=quote(value))


def _whole(template: str, key: str, value: object) -> int:
    if type(value) is not int:  # not isinstance: true is no card
        raise _wrong(template, key, value)
    return value


def _index(key: str, number: int, count: int) -> int:
    if not 1 <= number <= count:
        raise RecordError(
            gettext_noop("%(key)s must be a number from %(low)d to %(high)d, not %(value)s."),
            key=quote(key),
            low=1,
            high=count,
            value=quote(number),
        )
    return number - 1
