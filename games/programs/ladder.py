"""Rated matches among the programs that are online and the levels, while the site has time."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import shuffle

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.blocks import blocks_among
from accounts.models import site_policy
from accounts.prepared import Query, prepared
from games.matchmaking.grouping import bots_for
from games.matchmaking.queries import ratings_of
from games.models import Match, Program, Table
from games.programs.presence import available
from games.ratings.queries import rating_of
from games.runtime import database
from games.tables import arranged
from games.tables.queries import busy_table_count
from games.tables.schedule import PROGRAM_CLOCK
from games.tables.values import TableOptions

OPTIONS = TableOptions(listed=True, clock=PROGRAM_CLOCK, hints=False, rated=True, chat="off")
# The fourth seat is always a level's, whose fixed rating holds the scale in place.
PROGRAMS_A_TABLE = 3
TABLES_AT_ONCE = 3
# The site has time while it runs less than this share of the matches that it may.
SPARE_SHARE = 0.1
PAUSE = timedelta(minutes=10)


async def look_after_ladder() -> None:
    if await database.read(_due, timezone.now()):
        await database.write(start_match)


@prepared
def _due(now: datetime) -> Query:
    return Program.objects.filter(online_until__gt=now, ladder_due_at__lte=now).values_list("pk")


@transaction.atomic
def start_match() -> Table | None:
    """For the program that has waited longest. Its rows are the lock between processes."""
    now = timezone.now()
    idle = available(most_tables=1).select_related("user").order_by("ladder_due_at", "pk")
    waiting = list(idle.select_for_update(skip_locked=True, of=["self"]))
    if not waiting or waiting[0].ladder_due_at > now or not _has_time():
        return None
    party = _party(waiting)
    for program in party:
        # One that has no rank yet plays on without a pause.
        rating = rating_of(program.pk)
        program.ladder_due_at = now + PAUSE if rating and not rating.is_provisional else now
        program.save(update_fields=["ladder_due_at"])
    levels = bots_for(list(ratings_of([program.pk for program in party]).values()))
    sitters = [arranged.Sitter(program.pk, is_program=True) for program in party]
    sitters += [arranged.Sitter(None, level) for level in levels]
    shuffle(sitters)
    return arranged.start(sitters, OPTIONS, origin=Match.Origin.LADDER, home=reverse("ladder"))


def _has_time() -> bool:
    running = Table.objects.filter(status=Table.Status.PLAYING, match__origin=Match.Origin.LADDER)
    is_quiet = busy_table_count() < SPARE_SHARE * settings.MAX_TABLES
    return site_policy().programs and is_quiet and running.count() < TABLES_AT_ONCE


def _party(waiting: Sequence[Program]) -> list[Program]:
    """No two of one owner, since they could help each other, and none that a block parts."""
    sides = {program: {program.pk, program.user.owner_id or 0} for program in waiting}
    blocks = blocks_among(set().union(*sides.values()))
    party: list[Program] = []
    seated: set[int] = set()
    for program, side in sides.items():
        is_apart = side & seated or any(block & side and block & seated for block in blocks)
        if len(party) < PROGRAMS_A_TABLE and not is_apart:
            party.append(program)
            seated |= side
    return party
