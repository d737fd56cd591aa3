"""How many heads one deal can give. Nothing outside these bounds can happen at a table."""

from dataclasses import dataclass

from games.engine.cards import HAND_SIZE, ROW_CAPACITY, ROW_COUNT
from games.engine.game import game_for
from games.engine.rules import Rules


@dataclass(frozen=True)
class Limits:
    most_for_one: int
    least_in_all: int
    most_in_all: int


def limits_of(rules: Rules, seats: int) -> Limits:
    """A player takes at most a row a turn, and what nobody takes must fit into the rows.

    >>> limits_of(Rules(), 10)
    Limits(most_for_one=117, least_in_all=92, most_in_all=167)
    """
    deck = game_for(rules, seats).deck
    rising = sorted(deck.heads([card]) for card in deck.cards)
    played = seats * HAND_SIZE
    fewest_taken = played + ROW_COUNT - ROW_COUNT * ROW_CAPACITY
    return Limits(
        most_for_one=sum(rising[-min(played, HAND_SIZE * ROW_CAPACITY) :]),
        least_in_all=sum(rising[:fewest_taken]),
        most_in_all=sum(rising[-played:]),
    )
