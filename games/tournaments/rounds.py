"""Starting and ending rounds, and the end of the tournament."""

from datetime import timedelta

from django.utils import timezone

from accounts.errors import Refusal
from games.engine.rules import MIN_SEATS
from games.live.announcer import hurry_topics
from games.matchmaking.seating import end_waits
from games.models import Entrant, Match, Round, RoundTable, Table, Tournament
from games.models.tournaments import new_key
from games.notifications.notices import Kind, notify, withdraw
from games.tables import arranged
from games.tables.values import TableOptions
from games.tournaments import pads, planning
from games.tournaments.access import topic_key
from games.tournaments.changes import changing
from games.tournaments.names import bot_names
from games.tournaments.queries import last_number, next_number, rules_of, unfinished_tables

# Between the rounds of a tournament that runs by itself.
BREAK = timedelta(minutes=1)


def start_round(code: str, number: int) -> None:
    """All its tables or none. The number makes a second press, or a second organiser, harmless."""
    seen = Tournament.objects.get(code=code)
    try:
        drawn = planning.planned_seating(seen) or planning.draw(seen, number)
    except Refusal:
        drawn = []  # It is judged under the lock: the round may just have started.
    with changing(code) as tournament:
        if 0 < number < next_number(tournament):
            return
        planning.require_next(tournament, number)
        seating = planning.planned_seating(tournament) or drawn
        if not planning.fits(tournament, number, seating):
            seating = planning.draw(tournament, number)
        started = planning.store(tournament, number, seating)
        started.status, started.started_at = Round.Status.RUNNING, timezone.now()
        started.seed = new_key() if tournament.same_cards and len(seating) > 1 else ""
        started.save()
        _open_tables(tournament, started, seating)
        tournament.status = Tournament.Status.RUNNING
        tournament.paused, tournament.next_round_at = False, None
        hurry_topics()
    seated = Entrant.objects.filter(seats__table__round=started)
    end_waits(seated.values("user"))


def end_round(code: str, number: int) -> None:
    """Each unfinished table counts as it stands."""
    with changing(code) as tournament:
        for table in list(unfinished_tables(tournament).filter(round__number=number)):
            stop_table(table)
        close_what_is_done(tournament)


def end_tournament(code: str) -> None:
    with changing(code) as tournament:
        for table in list(unfinished_tables(tournament)):
            stop_table(table)
        close_what_is_done(tournament)
        _finish(tournament)


def stop_table(table: RoundTable) -> None:
    if table.table:
        arranged.end_now(table.table.code)
    if table.pad_id:
        pads.stop(table, table.pad_id)
    if table.seats.filter(heads=None).exists():
        RoundTable.objects.filter(pk=table.pk).update(voided=True)


def settle(code: str) -> None:
    """After a table's result has been committed."""
    with changing(code) as tournament:
        close_what_is_done(tournament)


def close_what_is_done(tournament: Tournament) -> None:
    """Under the lock: end a round that has all its results, and a tournament that cannot go on."""
    if tournament.status != Tournament.Status.RUNNING or unfinished_tables(tournament).exists():
        return
    if done := tournament.rounds.filter(status=Round.Status.RUNNING).first():
        done.status, done.ended_at = Round.Status.OVER, timezone.now()
        done.save()
        pads.close_all(done)
        withdraw(f"round:{done.pk}")
        if done.seed:
            matches = done.tables.exclude(match=None).values_list("match", flat=True)
            arranged.lift_embargo(list(matches))
        if tournament.starts_at:
            tournament.next_round_at = timezone.now() + BREAK
    staying = tournament.entrants.filter(
        status__in=(Entrant.Status.PLAYING, Entrant.Status.RESTING)
    )
    if next_number(tournament) > last_number(tournament) or staying.count() < MIN_SEATS:
        _finish(tournament)


def _finish(tournament: Tournament) -> None:
    tournament.rounds.filter(status=Round.Status.PLANNED).delete()
    tournament.status, tournament.paused = Tournament.Status.OVER, False
    tournament.ended_at, tournament.next_round_at = tournament.ended_at or timezone.now(), None


def _open_tables(tournament: Tournament, started: Round, seating: planning.Seating) -> None:
    by_id, tables = tournament.entrants.in_bulk(), list(started.tables.all())
    for table, ids in zip(tables, seating, strict=True):
        entrants = [by_id[pk] for pk in ids]
        if tournament.real_cards:
            table.pad = pads.open_pad(tournament, table, entrants)
        else:
            table.table = _deal(tournament, started, entrants)
            table.match_id = table.table.match_id
        notify(
            [each.user_id for each in entrants if each.user_id],
            Kind.ROUND,
            f"round:{started.pk}",
            table=table.table,
            path="" if table.table else tournament.get_absolute_url(),
            round=started.number,
            number=table.number,
        )
    RoundTable.objects.bulk_update(tables, ["table", "match", "pad"])


def _deal(tournament: Tournament, started: Round, entrants: list[Entrant]) -> Table:
    has_bots = any(each.bot for each in entrants)
    bots = bot_names(tournament.entrants.exclude(bot="")) if has_bots else {}
    return arranged.start(
        [
            arranged.Sitter(each.user_id, each.bot, bots.get(each.pk, each.name))
            for each in entrants
        ],
        TableOptions(
            rules=rules_of(tournament, started.number),
            clock=tournament.clock,
            hints=False,
            spectators=not tournament.is_class,
            chat=Table.Chat.OFF if tournament.is_class else Table.Chat.FREE,
        ),
        origin=Match.Origin.EVENT,
        home=tournament.get_absolute_url(),
        topic=f"event-bar:{topic_key(tournament.code)}",
        seed=started.seed,
    )
