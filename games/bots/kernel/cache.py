"""Compile the kernel's entry points, or load them from a cache folder."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba

from games import cache_folders
from games.bots.kernel import rollouts, worlds


def _bytes(dimensions: int) -> Any:
    return numba.types.Array(numba.uint8, dimensions, "C")


def _floats(dimensions: int) -> Any:
    return numba.types.Array(numba.float64, dimensions, "C")


# Every parameter of an entry point has one type, whichever function takes it.
PARAMETERS = {
    "appeal": _floats(3),
    "at_once": _bytes(3),
    "board": _bytes(3),
    "boards": _bytes(4),
    "both_ends": numba.boolean,
    "described": _bytes(4),
    "draws": numba.int64,
    "first_seat": numba.int64,
    "first_turn": numba.int64,
    "fits": _floats(2),
    "hand": _bytes(1),
    "hands": _bytes(4),
    "heads": _bytes(4),
    "held": _bytes(3),
    "ledger": _bytes(5),
    "limits": _bytes(1),
    "openings": _bytes(1),
    "outlook": _bytes(3),
    "paid": _bytes(3),
    "played": _bytes(2),
    "plays": _bytes(3),
    "policies": _bytes(4),
    "priors": _floats(2),
    "scales": _bytes(2),
    "scores": _bytes(1),
    "seed": numba.int64,
    "size": numba.int64,
    "start": _bytes(3),
    "styles": _bytes(2),
    "sums": _floats(2),
    "swaps": numba.int64,
    "unseen": _bytes(1),
    "work": _bytes(3),
}
ENTRY_POINTS: tuple[Any, ...] = (
    rollouts.play_out,
    rollouts.play_at_random,
    rollouts.describe_hands,
    worlds.imagine,
    worlds.rate_cards,
    worlds.weigh_styles,
)


def load(folder: Path | None) -> None:
    """Compile what `folder` lacks, and add it. Without a folder, compile all and keep nothing."""
    numba.config.CACHE_DIR = str(folder or "")  # type: ignore[attr-defined]
    # Numba would turn from a read-only folder to others, which have no checksum.
    numba.config.CACHE_LOCATOR_CLASSES = "UserProvidedCacheLocator"  # type: ignore[attr-defined]
    for function in ENTRY_POINTS:
        code = function.py_func.__code__
        signature = tuple(PARAMETERS[name] for name in code.co_varnames[: code.co_argcount])
        with suppress(RuntimeError):  # It has no folder that it can write to.
            function.enable_caching()
        function.compile(signature)
        function.disable_compile()  # A wrongly typed call must fail, not stall the site.


if __name__ == "__main__":
    cache_folders.rebuild(Path(sys.argv[1]), load)
