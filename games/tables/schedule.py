"""When the clock runs out and when bots move. Both are stored, so a restart loses neither."""

from datetime import datetime, timedelta

from django.conf import settings

from games.engine import State
from games.tables.snapshots import Snapshot
from games.tables.values import TableInfo

# No shorter than the page takes to show each of them, so that watching costs no thinking time.
SECONDS_TO_SHOW = {"revealed": 0.1, "placed": 0.5, "took": 1.0, "marker": 0.4}
SECONDS_TO_TURN_OVER = 1.0
SECONDS_BETWEEN_DEALS = 4.0
PROGRAM_CLOCK = 15


def deadline(before: Snapshot, after: Snapshot, now: datetime) -> datetime | None:
    if (state := after.state) is None or not after.table.is_running:
        return None
    if (clock := after.table.options.clock or _clock_for_programs(after.table, state)) is None:
        return None
    if before.table.deadline and before.state and before.state.decision == state.decision:
        return before.table.deadline
    return now + timedelta(seconds=clock + reveal_allowance(state))


def _clock_for_programs(table: TableInfo, state: State) -> int | None:
    """A table without a clock has one while it waits for programs alone."""
    if state.phase == "team":
        return None
    awaited = [table.seats[seat] for seat in state.awaited if not table.seats[seat].is_automatic]
    return PROGRAM_CLOCK if awaited and all(seat.is_program for seat in awaited) else None


def reveal_allowance(state: State) -> float:
    story = state.story
    new_deal = story is not None and story.deal_number != state.deal_number
    # Bots draft while the last turn is shown, so it may delay any seat's first pick.
    if story is None or (state.phase == "draft" and state.hands[state.awaited[0]]):
        return 0
    shown = sum(SECONDS_TO_SHOW.get(event.kind, 0) for event in story.events)
    return SECONDS_TO_TURN_OVER + shown + SECONDS_BETWEEN_DEALS * new_deal


def bots_due_at(snapshot: Snapshot, now: datetime) -> datetime | None:
    if snapshot.state is None or not awaited_bots(snapshot):
        return None
    # A page acts out a turn at its viewer's pace, but shows a draft as it happens.
    pause = settings.BOT_PAUSE if snapshot.state.phase == "draft" else 0
    return now + timedelta(seconds=pause)


def awaited_bots(snapshot: Snapshot) -> tuple[int, ...]:
    """The seats for which a bot should move now. The team's decisions are left to its people."""
    table, state = snapshot.table, snapshot.state
    if state is None or state.phase == "team" or not table.is_running:
        return ()
    return tuple(seat for seat in state.awaited if table.seats[seat].is_automatic)
