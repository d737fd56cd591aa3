"""A game of the arena as a record, which the site can replay and review."""

from collections.abc import Sequence
from pathlib import Path

from games.bots.arena.players import OUTSIDE, ArenaError
from games.engine import Move, Rules
from games.engine.record import dump_record, write_record


def save_record(
    path: Path, rules: Rules, entrants: Sequence[tuple[int, str]], moves: Sequence[Move]
) -> None:
    """`entrants` has each seat's index in the contest, and its kind."""
    # A command is left out: records are passed on, and it may hold a path or a key.
    names = [f"{'program' if k.startswith(OUTSIDE) else k} {index + 1}" for index, k in entrants]
    record = write_record(rules, names + ["Buffalo"] * rules.extra_seats, moves)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dump_record(record), encoding="utf-8")
    except OSError as error:
        raise ArenaError(f"No record can be saved in {path.parent}: {error.strerror}.") from None
