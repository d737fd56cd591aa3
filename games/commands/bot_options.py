"""Option types shared by `nimmt bot` and `nimmt arena`."""

import argparse
from collections.abc import Callable
from typing import TypeVar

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
