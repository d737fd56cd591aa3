"""A user's row is the lock for what happens to the whole account. It comes before any other."""

from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.models import User


def lock_users(*users: User) -> bool:
    """Until the transaction ends, and in one order. Returns whether all of them still exist."""
    ids = {user.pk for user in users}
    rows = User.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
    return len(rows.values_list("pk")) == len(ids)


def lock_user(user: User) -> None:
    if not lock_users(user):
        raise Refusal(_("There is no such player."), status=404)
