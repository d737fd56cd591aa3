"""The record of a stored match, with what the site knows beyond the moves."""

from datetime import datetime
from typing import Any

from games.engine import Deal
from games.engine.record import dump_record, write_record
from games.history.past import PastMatch
from games.models import LoggedMove, Match, Player
from games.models.matches import PROGRAM
from games.tables.names import BUFFALO

STAND_INS: dict[str, str] = {LoggedMove.Source.TIMEOUT: "timeout", LoggedMove.Source.COVER: "bot"}


def record_text(past: PastMatch) -> str:
    return dump_record(record_of(past))


def record_of(past: PastMatch) -> dict[str, Any]:
    details = None if past.match.origin == Match.Origin.UPLOAD else _details(past)
    return write_record(past.rules, past.names, past.moves, details=details, notes=_notes(past))


def record_file_name(match: Match) -> str:
    return f"nimmt-{match.started_at:%Y-%m-%d}-{match.slug[:8]}.json"


def timestamp(moment: datetime | None) -> str | None:
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}" if moment else None


def played_by(player: Player) -> str:
    if player.bot == BUFFALO:
        return BUFFALO
    if player.is_program:
        return PROGRAM
    return f"bot:{player.bot}" if player.bot else "person"


def _details(past: PastMatch) -> dict[str, Any]:
    match, came_late = past.match, any(player.came_late for player in past.players)
    details = {
        "started": timestamp(match.started_at),
        "ended": timestamp(match.ended_at),
        "played_by": [played_by(player) for player in past.players],
        "abandoned_by": [player.seat + 1 for player in past.players if player.abandoned],
        "first_deals": [each.first_deal for each in past.players] * came_late,
        "rated": match.rated,
        "voided": match.voided,
        "retried": match.origin == Match.Origin.RETRY,
    }
    return {key: value for key, value in details.items() if value}


def _notes(past: PastMatch) -> dict[int, dict[str, Any]]:
    """A move with no note was made by whoever `played_by` names, unaided."""
    hinted = set(past.match.hints_used.values_list("decision", "seat"))
    notes: dict[int, dict[str, Any]] = {}
    for index, (entry, move) in enumerate(zip(past.log, past.moves, strict=True)):
        if entry.source in STAND_INS:
            notes[index] = {"by": STAND_INS[entry.source]}
        if not isinstance(move, Deal) and (entry.decision, move.seat) in hinted:
            notes.setdefault(index, {})["hint"] = True
    return notes
