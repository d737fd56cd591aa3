"""What several parts ask of a tournament."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.engine import Rules
from games.models import Entrant, Round, RoundSeat, RoundTable, Tournament

LISTED_WHILE_IDLE = timedelta(hours=6)


def rules_of(tournament: Tournament, number: int = 0) -> Rules:
    """The rules of the round with this number. A class begins with a practice deal."""
    return Rules.of(tournament.rules | {"practice_deal": tournament.is_class and number == 1})


def last_number(tournament: Tournament) -> int:
    return tournament.round_count + tournament.has_final


def next_number(tournament: Tournament) -> int:
    return tournament.rounds.exclude(status=Round.Status.PLANNED).count() + 1


def playing_ids(tournament: Tournament) -> list[int]:
    playing = tournament.entrants.filter(status=Entrant.Status.PLAYING)
    return list(playing.values_list("pk", flat=True))


def unfinished_tables(tournament: Tournament) -> QuerySet[RoundTable]:
    """Those that the running round waits for."""
    running = Q(round__tournament=tournament, round__status=Round.Status.RUNNING, voided=False)
    return RoundTable.objects.filter(running, seats__heads=None).select_related("table").distinct()


def seat_in_play(entrant: Entrant) -> tuple[str, int] | None:
    """The code of the table at which the entrant has a match to finish, and the position."""
    seats = RoundSeat.objects.filter(entrant=entrant, heads=None, table__table__isnull=False)
    running = seats.filter(table__round__status=Round.Status.RUNNING, table__voided=False)
    return running.values_list("table__table__code", "position").first()


def current_tournaments() -> QuerySet[Tournament]:
    """Those that are being played or are still to come."""
    now = timezone.now()
    is_alive = Q(active_at__gte=now - LISTED_WHILE_IDLE) | Q(starts_at__gte=now)
    return Tournament.objects.exclude(status=Tournament.Status.OVER).filter(is_alive)
