"""Inviting people to a table, and their answer.

An invitation is a notice. It goes when it is no longer true of its table, and once it is closed
it stays as the record of who has asked whom.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import CharField, F, Q, QuerySet, Value
from django.db.models.functions import Concat
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocks import blocked_ids
from accounts.errors import Refusal
from accounts.models import User
from accounts.standing import require_may_browse, require_may_play, require_not_muted
from games.engine import Rules
from games.friends.queries import circle_of, met_lately, reachable, settings_of
from games.models import FriendSettings, Match, Notice, Table
from games.notifications.notices import notify
from games.tables import guards, hosting, seating
from games.tables.changes import locked
from games.tables.values import TableInfo, TableOptions

Inviters = FriendSettings.Inviters

# A friend may ask this often in an hour, and anyone else after each match together.
MOST_TRIES = 3
FRIENDS_PAUSE = timedelta(hours=1)
SEATS = 6


def all_invitations() -> QuerySet[Notice]:
    return Notice.objects.filter(kind=Notice.Kind.INVITATION)


def key_of(table: Table) -> str:
    """A person has one invitation to a lobby at a time, whoever sends it."""
    return f"invitation:{table.pk}:{table.match_id or 0}"


def in_force() -> Q:
    """Invitations that are open or were declined. One that merely lapsed may be sent again."""
    return Q(Q(is_open=True) | Q(details__has_key="declined"), expires_at__gt=timezone.now())


def require_may_invite(sender: User) -> None:
    require_may_browse(sender)
    require_may_play(sender)
    require_not_muted(sender)


def willing(sender: User, people: Collection[User]) -> list[User]:
    """Those who allow an invitation from `sender`, and have not had enough of them."""
    friends, met = circle_of(sender).friends, met_lately(sender)
    sent = all_invitations().filter(sender=sender, user__in=people)
    earlier = list(sent.values_list("user", "created_at", "details"))

    def counts_since(person: User) -> datetime | None:
        inviters = settings_of(person).inviters
        if person.pk in friends and inviters != Inviters.NOBODY:
            pause = timezone.now() - FRIENDS_PAUSE
            return max(pause, met.get(person.pk, pause))
        return met.get(person.pk) if inviters == Inviters.PLAYED else None

    def is_willing(person: User) -> bool:
        if (since := counts_since(person)) is None:
            return False
        tries = [details for pk, at, details in earlier if pk == person.pk and at > since]
        return len(tries) < MOST_TRIES and not any("declined" in each for each in tries)

    return list(filter(is_willing, people))


def invite(code: str, sender: User, ids: Collection[int]) -> list[User]:
    """Those who now have an invitation. Why someone has none is their own business."""
    require_may_invite(sender)
    with locked(code) as snapshot:
        table = snapshot.table
        guards.require_seat(table, sender.pk)
        seating.require_free_seat(table)
        row = Table.objects.get(pk=table.id)
        people = [each for each in reachable(sender, ids) if _could_sit(each, table)]
        invited = _some_willing(sender, people)
        user_ids = [each.pk for each in invited]
        lapsed = Notice.objects.filter(key=key_of(row), user__in=user_ids).exclude(in_force())
        # They give up their key, but still count as tries.
        lapsed.update(key=Concat("key", Value(":"), F("pk"), output_field=CharField()))
        notify(user_ids, Notice.Kind.INVITATION, key_of(row), table=row, sender=sender)
        return invited


@transaction.atomic
def open_table(
    sender: User, ids: Collection[int], options: TableOptions
) -> tuple[Table, list[User]]:
    """If nobody can be invited, no table is opened."""
    _some_willing(sender, reachable(sender, ids))
    table = hosting.create_table(sender, options)
    return table, invite(table.code, sender, ids)


def options_like(match: Match | None) -> TableOptions:
    """Unlisted and unrated, with the game, the seats and the clock of `match`."""
    if match is None:
        return TableOptions(size=SEATS)
    rules = Rules.of(match.rules)
    size = match.players.count() - rules.extra_seats
    return TableOptions(rules, size, clock=match.table.clock if match.table else None)


def decline(invitation: Notice) -> None:
    details = invitation.details | {"declined": True}
    Notice.objects.filter(pk=invitation.pk).update(is_open=False, due_at=None, details=details)


def _some_willing(sender: User, people: Collection[User]) -> list[User]:
    if found := willing(sender, people):
        return found
    raise Refusal(_("You cannot invite them just now."), status=403)


def _could_sit(person: User, table: TableInfo) -> bool:
    sitters = {seat.user_id for seat in table.seats}
    is_barred = person.pk in dict(table.removed) or (table.options.rated and person.is_guest)
    return not (is_barred or person.pk in sitters or blocked_ids(person) & sitters)
