"""Deleting a person, and leaving everyone else's history whole."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.models import AuditEntry, User
from accounts.signals import announce_access_change
from games.actions.changes import refresh
from games.actions.people import unseat_everywhere
from games.models import ChatMessage, Seat, Table


@transaction.atomic
def delete_user(user: User) -> None:
    """Their seats stay, with no name. Records are written from the seats, so they follow."""
    if user.is_staff or user.is_superuser:
        raise Refusal(_("Staff cannot be deleted. Have the staff status taken away first."), 403)
    unseat_everywhere(user.pk)
    showing_them = Table.objects.filter(
        Q(pk__in=Seat.objects.filter(user=user).values("table"))
        | Q(pk__in=ChatMessage.objects.filter(author=user).values("table"))
    )
    codes = list(showing_them.order_by("pk").values_list("code", flat=True))
    Seat.objects.filter(user=user).update(online=False)
    AuditEntry.objects.filter(subject=user, action=AuditEntry.Action.RESET_NAME).update(detail={})
    announce_access_change(user.pk)
    User.objects.filter(pk=user.pk).delete()
    for code in codes:
        refresh(code)
