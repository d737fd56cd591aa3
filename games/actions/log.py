"""Applying moves to a match and storing them."""

from collections.abc import Iterable
from dataclasses import replace
from random import SystemRandom

from games.actions.changes import publish, publish_known
from games.actions.results import end_match
from games.engine import Move, State, apply, shuffle
from games.models import LoggedMove, Match, Table, codec
from games.queries.snapshots import Snapshot

Made = tuple[Move, LoggedMove.Source]

dealer = SystemRandom()


def append(match_id: int, step: int, state: State, moves: Iterable[Made]) -> tuple[int, State]:
    """Apply and log the moves, and deal if that is due. Returns the new step and state."""
    entries: list[LoggedMove] = []

    def make(move: Move, source: str) -> State:
        entry = LoggedMove(
            match_id=match_id,
            sequence=step + len(entries) + 1,
            decision=state.decision,
            source=source,
            kind=move.kind,
            data=codec.encode(move),
        )
        entries.append(entry)
        return apply(state, move)

    for move, source in moves:
        state = make(move, source)
    if state.phase == "deal":
        state = make(shuffle(state, dealer), LoggedMove.Source.DEALER)
    LoggedMove.objects.bulk_create(entries)
    step += len(entries)
    Match.objects.filter(pk=match_id).update(state=codec.encode(state), step=step)
    return step, state


def play(before: Snapshot, moves: Iterable[Made], *, seats_changed: bool = False) -> Snapshot:
    """Make moves in the running match of a locked table, and publish them."""
    table, match = before.table, before.table.match
    assert match is not None and before.state is not None
    step, state = append(match.id, match.step, before.state, moves)
    if state.phase == "over":
        end_match(match.id, state)
        return publish(before, status=Table.Status.FINISHED)
    if seats_changed:
        return publish(before)
    return publish_known(before, Snapshot(replace(table, match=replace(match, step=step)), state))
