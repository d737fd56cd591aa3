"""Carrying a change in someone's account to their tournaments.

Tables announce these changes before they lock anything, so a tournament's lock comes first.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User
from games.models import Correction, Entrant, Player, Seat, Tournament
from games.tables import arranged
from games.tables.account_changes import handing_over, leaving_tables
from games.tournaments import running
from games.tournaments.changes import changing
from games.tournaments.entrants import copy_name, discard, has_sat, withdraw
from games.tournaments.queries import current_tournaments, seat_in_play, unfinished_tables
from games.tournaments.rounds import BREAK

OPEN, OVER = Tournament.Status.OPEN, Tournament.Status.OVER
STAYING = (Entrant.Status.PLAYING, Entrant.Status.RESTING)
SET_ASIDE = (Entrant.Status.RESTING, Entrant.Status.WITHDRAWN)
# Seconds a move, where there was no clock: nobody is left to hand an absent player to a bot.
CLOCK_WITHOUT_ORGANISER = 60


def tournaments_of(user_id: int) -> QuerySet[Tournament]:
    """In a fixed order, so that two transactions that lock several cannot deadlock."""
    entered = Entrant.objects.filter(user=user_id).values("tournament")
    organised = Tournament.objects.filter(organisers=user_id).values("pk")
    return Tournament.objects.filter(Q(pk__in=entered) | Q(pk__in=organised)).order_by("pk")


@contextmanager
def _amending(seen: Tournament) -> Iterator[Tournament]:
    """A change that is no sign of life: it brings no forgotten tournament back to the home page."""
    with changing(seen.code) as tournament:
        yield tournament
        tournament.active_at = seen.active_at


@receiver(leaving_tables)
def leave_tournaments(user_id: int, **_: Any) -> None:
    """Their results stand. What only they could have kept going runs by itself."""
    for seen in tournaments_of(user_id).exclude(status=OVER):
        is_current = current_tournaments().filter(pk=seen.pk).exists()
        is_sole_organiser = _organiser_ids(seen) == [user_id]
        goes_on_alone = is_current and is_sole_organiser
        with _amending(seen) as tournament:
            if entrant := tournament.entrants.filter(user=user_id, status__in=STAYING).first():
                withdraw(tournament, entrant)
            if is_sole_organiser and tournament.status == OPEN:
                # Without a starting time, whoever joined would wait for ever.
                tournament.listed &= tournament.next_round_at is not None
                _give_a_clock(tournament)
            goes_on_alone &= tournament.status == Tournament.Status.RUNNING
            if goes_on_alone:
                _run_by_itself(tournament)
        if goes_on_alone:
            running.set_paused(seen.code, False)


def _run_by_itself(tournament: Tournament) -> None:
    tournament.starts_at = tournament.starts_at or timezone.now()
    if not unfinished_tables(tournament).exists():
        tournament.next_round_at = timezone.now() + BREAK
    _give_a_clock(tournament)


def _give_a_clock(tournament: Tournament) -> None:
    if tournament.clock is None and not tournament.real_cards:
        tournament.clock = CLOCK_WITHOUT_ORGANISER
        for table in filter(None, (each.table for each in unfinished_tables(tournament))):
            arranged.set_clock(table.code, CLOCK_WITHOUT_ORGANISER)


def forget(user_id: int) -> None:
    """Before an account is deleted: its names go, and the words of a sole organiser."""
    for seen in tournaments_of(user_id):
        with _amending(seen) as tournament:
            if _organiser_ids(tournament) == [user_id]:
                tournament.notice, tournament.listed = "", False
    replace_names(user_id, "")


def replace_names(user_id: int, name: str) -> None:
    """Every name that the user has had in a tournament. The caller refreshes their tables."""
    for entrant in Entrant.objects.filter(user=user_id).order_by("tournament"):
        replace_name(entrant, name)
    # These are left from a place that has since gone to another device.
    for model in (Seat, Player):
        model.objects.filter(user=user_id).exclude(name="").update(name=name)


def replace_name(entrant: Entrant, name: str) -> None:
    """With its copies at the tables."""
    with _amending(entrant.tournament):
        Entrant.objects.filter(pk=entrant.pk).update(name=name, is_vacant=False)
        copy_name(entrant, name)


@receiver(handing_over)
def hand_over_places(guest: User, user: User, **_: Any) -> None:
    """An account that has a place too keeps one: nobody may hold two hands."""
    for seen in tournaments_of(guest.pk):
        with _amending(seen) as tournament:
            if guest.pk in _organiser_ids(tournament):
                tournament.organisers.add(user)
                tournament.organisers.remove(guest)
            guests, own = (tournament.entrants.filter(user=each).first() for each in (guest, user))
            if guests and own:
                _give_up(tournament, own if _is_in_more_use(guests, own) else guests)
            tournament.entrants.filter(user=guest).update(user=user)
    Correction.objects.filter(by=guest).update(by=user)


def _is_in_more_use(guests: Entrant, own: Entrant) -> bool:
    """The account's place has stopped playing, or never began, and the guest's has not."""
    if own.status in SET_ASIDE:
        return guests.status not in SET_ASIDE
    both_play = own.status == guests.status == Entrant.Status.PLAYING
    return both_play and has_sat(guests) and not has_sat(own)


def _give_up(tournament: Tournament, entrant: Entrant) -> None:
    if not has_sat(entrant):
        discard(tournament, entrant)
        return
    entrant.user = None
    entrant.save()
    if seat := seat_in_play(entrant):
        arranged.reseat(*seat, None, entrant.name)
    if tournament.status != OVER and entrant.status in STAYING:
        withdraw(tournament, entrant)


def _organiser_ids(tournament: Tournament) -> list[int]:
    return list(tournament.organisers.values_list("pk", flat=True))
