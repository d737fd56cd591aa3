"""What a move brought about, in the order in which a page shows it."""

from dataclasses import dataclass
from typing import Literal

from games.engine.board import End, Marker
from games.engine.cards import Cards
from games.engine.moves import Special

EventKind = Literal["revealed", "placed", "took", "marker", "special", "lifted", "drafted"]
Reason = Literal["fits", "full", "chosen", "cow", "insert", "push"]


@dataclass(frozen=True, slots=True)
class Event:
    """One flat record for every kind, so that a template can read it and JSON can hold it.

    ========  ============================================================================
    revealed  `seat` turned over `card`
    took      `seat` took `cards`, worth `heads`, from `row`, because the row was `full`,
              was `chosen` for a card that fitted nowhere, or the `cow` landed on it
    placed    `seat`'s `card` went to `row`: it `fits` at `end` next to `neighbour`,
              restarts a `full` or `chosen` row, or got there by `insert` or `push`;
              `cards` is the row afterwards
    marker    `marker` moved to `row`
    special   `seat` used `special` on `card` and `row`; `cards` is the order afterwards,
              and `neighbour` the card that Replace took back
    lifted    `seat` lifted the stop on `row`
    drafted   `seat` took `card` from the open deck
    ========  ============================================================================
    """

    kind: EventKind
    seat: int | None = None
    card: int | None = None
    row: int | None = None
    reason: Reason | None = None
    end: End | None = None
    neighbour: int | None = None
    cards: Cards = ()
    heads: int = 0
    marker: Marker | None = None
    special: Special | None = None


Events = tuple[Event, ...]


def jump_heads(events: Events) -> int:
    """What the cow's jumps cost the player whose card brought these events about."""
    return sum(event.heads for event in events if event.reason == "cow")
