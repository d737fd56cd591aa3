"""Finds the moves that a record's notes say were made for a player.

Notes never affect the replay, so one that makes no sense is ignored.
"""

from collections.abc import Sequence

from games.engine.moves import DraftCard, Move, Pick, TakeRow
from games.engine.record.fields import spelt

STAND_INS = ("bot", "cover", "timeout")


def covered_moves(deal: object, moves: Sequence[Move], players: int) -> list[int]:
    """Indexes into the moves of one checked deal."""
    drafted = [(_get(note, "seat"), _get(note, "card")) for note in _stand_in_notes(deal)]
    played = [
        [(_get(note, "seat"), _get(note, "move")) for note in _stand_in_notes(turn)]
        for turn in _items(deal, "turns")
    ]
    covered, picks = [], 0
    for index, move in enumerate(moves):
        picks += isinstance(move, Pick)
        match move:
            case DraftCard() if (move.seat + 1, move.card) in drafted:
                covered.append(index)
            case Pick() | TakeRow() if (move.seat + 1, move.kind) in played[(picks - 1) // players]:
                covered.append(index)
    return covered


def _stand_in_notes(fields: object) -> list[object]:
    return [note for note in _items(fields, "notes") if _get(note, "by") in STAND_INS]


def _items(fields: object, key: str) -> list[object]:
    items = _get(fields, key)
    return items if isinstance(items, list) else []


def _get(fields: object, key: str) -> object:
    """As forgiving in spelling as `Fields`, but it never refuses."""
    stated = fields.items() if isinstance(fields, dict) else ()
    value = next((value for name, value in stated if spelt(name) == key), None)
    return spelt(value) if isinstance(value, str) else value
