"""Carrying a change in someone's account to their tables and matches."""

from typing import Any

from django.db.models import F, QuerySet
from django.db.models.signals import post_save
from django.dispatch import Signal, receiver

from accounts.errors import Refusal
from accounts.models import SitePolicy, User
from accounts.signals import access_changed, guest_merged
from accounts.standing import require_may_play
from games.models import ChatMessage, Match, Player, Seat, Table
from games.tables.changes import locked, refresh
from games.tables.seating import vacate
from games.tables.takeovers import withdraw

# For whatever arranges tables, inside the transaction and before any table is locked.
leaving_tables = Signal()  # user_id
handing_over = Signal()  # guest, user


def tables_naming(user_id: int) -> QuerySet[Table]:
    """In a fixed order, so that two transactions that lock several cannot deadlock."""
    links = ("host", "seats__user", "seats__claimant", "messages__author", "removed", "unseated")
    first, *others = (Table.objects.filter(**{link: user_id}).values("pk") for link in links)
    return Table.objects.filter(pk__in=first.union(*others)).order_by("pk")


def _open_codes(tables: QuerySet[Table]) -> list[str]:
    return list(tables.exclude(status=Table.Status.CLOSED).values_list("code", flat=True))


@receiver(access_changed)
def refresh_tables_of(user_id: int, **_: Any) -> None:
    """Their name may be new."""
    for code in _open_codes(tables_naming(user_id)):
        refresh(code)


def unseat_everywhere(user_id: int) -> None:
    """Leave every table, and so do their programs. Bots cover the running matches."""
    leaving_tables.send(None, user_id=user_id)
    for code in _open_codes(tables_naming(user_id)):
        with locked(code) as snapshot:
            if seat := snapshot.table.seat_of(user_id):
                vacate(snapshot, seat)
            elif snapshot.table.seat_claimed_by(user_id):
                withdraw(code, user_id)
    for program_id in User.objects.filter(owner=user_id).values_list("pk", flat=True):
        unseat_everywhere(program_id)


@receiver(guest_merged)
def hand_over(guest: User, user: User, **_: Any) -> bool:
    """Give a guest's seats and matches to their account, except where it has one of its own.

    Returns whether any match is left that needs the guest's name.
    """
    handing_over.send(None, guest=guest, user=user)
    codes = _open_codes(tables_naming(guest.pk).select_for_update(no_key=True))
    ChatMessage.objects.filter(author=guest).update(author=user)
    Table.objects.filter(host=guest).update(host=user)
    Seat.objects.filter(user=guest).exclude(table__seats__user=user).update(user=user)
    claims = Seat.objects.filter(claimant=guest)
    claims.exclude(table__seats__claimant=user).update(claimant=user)
    claims.update(claimant=None)
    Seat.objects.filter(claimant=user, table__seats__user=user).update(claimant=None)
    for table in Table.objects.filter(removed=guest):
        table.removed.add(user)
        table.removed.remove(guest)
    for table in Table.objects.filter(unseated=guest):
        table.unseated.remove(guest)
        if not table.seats.filter(user=user).exists():
            table.unseated.add(user)
    for code in codes:
        refresh(code)
    unseat_everywhere(guest.pk)
    own_matches = Player.objects.filter(user=user).values("match")
    Player.objects.filter(user=guest).exclude(match__in=own_matches).update(user=user)
    Match.objects.filter(uploader=guest).update(uploader=user)
    try:
        require_may_play(user)
    except Refusal:
        unseat_everywhere(user.pk)
    return guest.played.exists()


@receiver(post_save, sender=SitePolicy)
def refresh_all_tables(**_: Any) -> None:
    """A snapshot holds the policy. Every process notices the new versions within a second."""
    Table.objects.exclude(status=Table.Status.CLOSED).update(version=F("version") + 1)
