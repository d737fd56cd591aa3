"""Writes the record of a move log."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from games.engine.game import game_for
from games.engine.moves import Deal, DraftCard, Move, Pick, SeatMove, TakeBack, TakeRow, UseSpecial
from games.engine.play import apply, new_match
from games.engine.record.notation import FORMAT, Json, lists, write_opening, write_turn
from games.engine.rules import Rules
from games.engine.state import State

Facts = Mapping[str, Any]


def positions(
    rules: Rules, seats: int | Sequence[str], moves: Iterable[Move]
) -> Iterator[tuple[Move, State]]:
    """Each move with the state after it. `seats` is their number or their names."""
    state = new_match(rules, seats if isinstance(seats, int) else len(seats))
    for move in moves:
        state = apply(state, move)
        yield move, state


def write_record(
    rules: Rules,
    seats: Sequence[str],
    moves: Iterable[Move],
    *,
    details: Facts | None = None,
    notes: Mapping[int, Facts] | None = None,
) -> Json:
    """The record of a match so far, without a turn that is still under way.

    `seats` names every seat, the buffalo's too. `details` adds top-level keys. `notes` maps
    a move's index to facts about it, such as `{"by": "timeout"}` or `{"hint": True}`.
    """
    deals: list[Json] = []
    turn_notes = _TurnNotes()
    for index, (move, state) in enumerate(positions(rules, seats, moves)):
        facts = notes.get(index, {}) if notes else {}
        if isinstance(move, Deal):
            deals.append(_opening(move, state))
        elif isinstance(move, DraftCard):
            _add_draft_pick(deals[-1], move, state, facts)
        else:
            turn_notes.add(move, facts)
            if not state.queue and len(state.turns) > len(deals[-1]["turns"]):
                deals[-1]["turns"].append(write_turn(state.turns[-1]) | turn_notes.written())
                turn_notes = _TurnNotes()
    head = {"format": FORMAT, "rules": rules.options(), "seats": list(seats)}
    extra = {key: value for key, value in (details or {}).items() if key not in (*head, "deals")}
    return {**head, **extra, "deals": deals}


def _opening(deal: Deal, state: State) -> Json:
    written = write_opening(state.opening, game_for(state.rules, state.seats))
    if deal.length is None:
        written["hands"] = lists(state.hands)
    if state.phase == "draft":
        written["draft"] = []
    if deal.specials:
        written["specials"] = list(deal.specials)
    return written | {"turns": []}


def _add_draft_pick(deal: Json, move: DraftCard, state: State, facts: Facts) -> None:
    deal["draft"].append(move.card)
    deal.update(rows=lists(state.opening.rows), hands=lists(state.hands))
    if facts:
        deal.setdefault("notes", []).append(_note(move, facts))


def _note(move: SeatMove, facts: Facts) -> Json:
    note: Json = {"seat": move.seat + 1, "move": move.kind}
    if isinstance(move, DraftCard):
        note["card"] = move.card
    elif isinstance(move, TakeRow):
        note["row"] = move.row + 1
    elif isinstance(move, UseSpecial):
        note["special"] = move.special
    return note | {key: value for key, value in facts.items() if key not in note}


class _TurnNotes:
    """The facts about one turn's moves. Only the last pick counts, but a hint stays seen."""

    def __init__(self) -> None:
        self.picks: dict[int, Json] = {}
        self.later: list[Json] = []

    def add(self, move: SeatMove, facts: Facts) -> None:
        if isinstance(move, Pick | TakeBack):
            earlier = self.picks.get(move.seat, {})
            hint = {"hint": True} if earlier.get("hint") or facts.get("hint") else {}
            self.picks[move.seat] = {**earlier, **facts, **hint} if isinstance(move, Pick) else hint
        elif facts:
            self.later.append(_note(move, facts))

    def written(self) -> Json:
        picks = [
            {"seat": seat + 1, "move": Pick.kind, **facts}
            for seat, facts in sorted(self.picks.items())
            if facts
        ]
        return {"notes": picks + self.later} if picks or self.later else {}
