"""Applying moves to a match and storing them."""

from collections.abc import Iterable
from random import Random, SystemRandom

from django.db import transaction
from msgspec.structs import replace

from games.engine import Move, State, apply, shuffle
from games.models import LoggedMove, Table, codec
from games.runtime import metrics
from games.tables import slow, statements, takeovers
from games.tables.changes import publish, publish_known
from games.tables.ending import end_match
from games.tables.snapshots import Snapshot

Made = tuple[Move, LoggedMove.Source]

dealer = SystemRandom()


def next_deal(state: State, seed: str) -> Move:
    return shuffle(state, Random(f"{seed} {state.seats} {state.deal_number}") if seed else dealer)


def append(
    match_id: int, step: int, state: State, moves: Iterable[Made], seed: str = ""
) -> tuple[int, State]:
    """Apply and log the moves, and deal if that is due. Returns the new step and state."""
    entries: list[statements.LogEntry] = []

    def make(move: Move, source: str) -> State:
        sequence = step + len(entries) + 1
        entries.append((sequence, state.decision, str(source), move.kind, codec.encode(move)))
        transaction.on_commit(metrics.MOVES.labels(source).inc)
        return apply(state, move)

    for move, source in moves:
        state = make(move, source)
    if state.phase == "deal":
        state = make(next_deal(state, seed), LoggedMove.Source.DEALER)
    step += len(entries)
    statements.store_moves(match_id, entries, step, codec.encode(state))
    return step, state


def play(before: Snapshot, moves: Iterable[Made], *, seats_changed: bool = False) -> Snapshot:
    """Make moves in the running match of a locked table, and publish them."""
    table, match = before.table, before.table.match
    assert match is not None and before.state is not None
    step, state = append(match.id, match.step, before.state, moves, before.seed)
    while standing := slow.standing_move(table, state):
        made = [(standing, LoggedMove.Source.PERSON)]
        step, state = append(match.id, step, state, made, before.seed)
    if state.phase == "over":
        end_match(match.id, state)
        return publish(before, status=Table.Status.FINISHED)
    if state.deal_number != before.state.deal_number:
        seats_changed |= takeovers.seat_claimants(table, state.deal_number)
    if seats_changed or any(seat.bot_picked for seat in table.seats):
        return publish(before)
    table = replace(table, match=replace(match, step=step))
    return publish_known(before, replace(before, table=table, state=state))
