"""The 104 cards and what each costs."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

HIGHEST_CARD = 104
HAND_SIZE = 10
ROW_COUNT = 4
ROW_CAPACITY = 5

Cards = tuple[int, ...]
T = TypeVar("T")


def heads(card: int, heads_55: int = 7) -> int:
    """The penalty points on one card.

    >>> [heads(card) for card in (1, 5, 10, 11, 55)]
    [1, 2, 3, 5, 7]
    """
    if card == 55:
        return heads_55
    if card % 11 == 0:
        return 5
    if card % 10 == 0:
        return 3
    return 2 if card % 5 == 0 else 1


@dataclass(frozen=True, slots=True)
class Deck:
    """The cards in play, 1 to `highest`."""

    highest: int = HIGHEST_CARD
    heads_55: int = 7

    @property
    def cards(self) -> range:
        return range(1, self.highest + 1)

    def heads(self, cards: Iterable[int]) -> int:
        return sum(heads(card, self.heads_55) for card in cards)


def without(cards: Cards, card: int) -> Cards:
    return tuple(other for other in cards if other != card)


def with_card(cards: Cards, card: int) -> Cards:
    return tuple(sorted((*cards, card)))


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
