"""What happens in tournaments with nobody pressing anything. Any number of processes may do it."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.errors import Refusal
from games.models import Round, RoundSeat, Tournament
from games.runtime import database
from games.tournaments.changes import changing
from games.tournaments.queries import next_number
from games.tournaments.rounds import BREAK, settle, start_round

# A timed start waits this long for two players, and is then left to the organiser.
LONGEST_DELAY = timedelta(hours=1)


async def look_after_tournaments() -> None:
    for code in await database.read(left_unsettled):
        await database.write(settle, code)
    for code in await database.read(due_to_start):
        await database.write(start_if_due, code)


def left_unsettled() -> list[str]:
    """Those whose round has all its results, but whose process ended before it could say so."""
    waiting = RoundSeat.objects.filter(table__round=OuterRef("pk"), table__voided=False, heads=None)
    done = Round.objects.filter(~Exists(waiting), status=Round.Status.RUNNING)
    return list(done.values_list("tournament__code", flat=True))


def due_to_start() -> list[str]:
    due = Tournament.objects.filter(next_round_at__lte=timezone.now(), paused=False)
    return list(due.exclude(status=Tournament.Status.OVER).values_list("code", flat=True))


def start_if_due(code: str) -> None:
    with changing(code) as tournament:
        due, now = tournament.next_round_at, timezone.now()
        if due is None or due > now or tournament.paused:
            return
        number = next_number(tournament)
        # The next try, if this one is refused or its process dies. A start clears it.
        last = tournament.rounds.filter(status=Round.Status.OVER).last()
        since = (last and last.ended_at) or tournament.starts_at or now
        tournament.next_round_at = now + BREAK if now - since < LONGEST_DELAY else None
    with suppress(Refusal):
        start_round(code, number)
