"""Deleting a person, and leaving everyone else's history whole."""

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.locks import lock_users
from accounts.models import Appeal, AuditEntry, Sanction, User
from accounts.signals import announce_access_change
from games.models import ChatMessage, Report, Seat, Table
from games.models.matches import PROGRAM
from games.scorepad.account_changes import give_up_pads
from games.tables.account_changes import tables_naming, unseat_everywhere
from games.tables.changes import refresh
from games.tournaments.account_changes import forget

RESTRICTIONS = (Sanction.Kind.MUTE, Sanction.Kind.BAR, Sanction.Kind.BAN)
MESSAGES_AT_ONCE = 500


def delete_messages(messages: QuerySet[ChatMessage]) -> None:
    """Django would unlink the reports in one statement that names every message."""
    while ids := list(messages.values_list("pk", flat=True)[:MESSAGES_AT_ONCE]):
        ChatMessage.objects.filter(pk__in=ids).delete()


def in_trouble() -> Q:
    """Users on whom a moderator's restriction is in force, or about whom a report is open."""
    restrictions = Sanction.objects.in_force().filter(kind__in=RESTRICTIONS)
    reports = Report.objects.filter(status=Report.Status.OPEN)
    return Q(pk__in=restrictions.values("user")) | Q(pk__in=reports.values("accused"))


@transaction.atomic
def delete_own_account(user: User) -> None:
    """As `delete_user`, but that is no way out of a sanction or a report."""
    lock_users(user, *user.programs.all())
    for program in user.programs.all():
        delete_own_account(program)
    if not User.objects.filter(in_trouble(), pk=user.pk).exists():
        delete_user(user)
        return
    remains = User.objects.create_guest(user.name)
    Appeal.objects.filter(sanction__user=user).delete()
    user.sanctions.update(user=remains)
    user.quoted_lines.filter(report__accused=user).update(author=remains)
    user.reports_against.update(accused=remains)
    AuditEntry.objects.filter(subject=user).update(subject=remains)
    delete_user(user)
    User.objects.filter(pk=remains.pk).update(
        username=user.username, is_guest=user.is_guest, is_active=False, deleted_at=timezone.now()
    )


@transaction.atomic
def delete_user(user: User) -> None:
    """Their seats stay, with no name. Records are written from the seats, so they follow."""
    if user.is_staff or user.is_superuser:
        raise Refusal(_("Staff cannot be deleted. Have the staff status taken away first."), 403)
    lock_users(user, *user.programs.all())
    for program in user.programs.all():
        delete_user(program)
    unseat_everywhere(user.pk)
    if user.is_program:  # Or its matches would take it for a person.
        user.played.update(bot=PROGRAM)
    forget(user.pk)
    give_up_pads(user)
    tables, closed = tables_naming(user.pk), Q(status=Table.Status.CLOSED)
    codes = list(tables.exclude(closed).values_list("code", flat=True))
    # One statement for these, of which years of play leave thousands.
    tables.filter(closed).update(version=F("version") + 1)
    delete_messages(user.messages.all())
    Seat.objects.filter(user=user).update(online=False)
    AuditEntry.objects.filter(subject=user, action=AuditEntry.Action.RESET_NAME).update(detail={})
    announce_access_change(user.pk)
    User.objects.filter(pk=user.pk).delete()
    for code in codes:
        refresh(code)
