"""Option types shared by `nimmt bot`, `arena` and `connect`."""

import argparse
from collections.abc import Callable
from typing import TypeVar

from games.bots.arena.players import OUTSIDE, SEAT_KINDS

Number = TypeVar("Number", int, float)


def between(low: Number, high: Number) -> Callable[[str], Number]:
    """A number of the bounds' type, within them."""
    kind = "a whole number" if isinstance(low, int) else "a number"

    def read(text: str) -> Number:
        try:
            if low <= (number := type(low)(text)) <= high:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"must be {kind} from {low:,} to {high:,}")

    return read


def level_name(text: str) -> str:
    return text.strip().lower()


think_ms = between(1, 60_000)


def seat(text: str) -> str:
    name = level_name(text)
    if name.startswith(OUTSIDE):
        return OUTSIDE + text.strip()[len(OUTSIDE) :]
    if name not in SEAT_KINDS:
        kinds = ", ".join(SEAT_KINDS)
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is none of {kinds} or exec:COMMAND")
    return name
