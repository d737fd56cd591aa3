"""Playing without an account."""

from django.contrib.auth import login
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.blocks import hand_over_blocks
from accounts.errors import Refusal
from accounts.locks import lock_users
from accounts.membership import rename
from accounts.models import AuditEntry, Block, User, site_policy
from accounts.names import clean_name, has_made_up_name, made_up_name
from accounts.signals import announce_access_change, guest_merged
from accounts.standing import require_not_banned


def ensure_user(request: HttpRequest, name: str = "") -> User:
    """The logged-in user, or else a new guest, logged in and called `name` if one is given."""
    if isinstance(request.user, User):
        return request.user
    if not site_policy().guests:
        raise Refusal(_("This site has no guests. Log in to play."), status=403)
    name = clean_name(name) if name.strip() else made_up_name()
    throttle.GUEST.spend(request)
    guest = User.objects.create_guest(name)
    login(request, guest)
    return guest


def named_user(request: HttpRequest, name: str) -> User:
    """As `ensure_user`, and a guest whom the site named takes `name` too, if one is given."""
    user = request.user
    if isinstance(user, User) and name.strip() and has_made_up_name(user):
        require_not_banned(user)
        name = clean_name(name, user)
        throttle.RENAME.spend(user)
        rename(user, name)
    return ensure_user(request, name)


@transaction.atomic
def merge_guest(guest: User, user: User) -> None:
    """Hand all that a guest has, the bad with the good, to the account that they log in to."""
    if not lock_users(guest, user):  # as when another tab has just done this
        return
    if not user.is_staff:
        guest.sanctions.update(user=user)
    answers = guest_merged.send(sender=None, guest=guest, user=user)
    guest.notes.update(user=user)
    AuditEntry.objects.filter(subject=guest).update(subject=user)
    hand_over_blocks(guest, user)
    announce_access_change(guest.pk)
    if any(is_needed for _receiver, is_needed in answers):
        # Nobody can be this guest again, and the purge removes it in time.
        Block.objects.filter(Q(blocker=guest) | Q(blocked=guest)).delete()
        User.objects.filter(pk=guest.pk).update(is_active=False)
    else:
        User.objects.filter(pk=guest.pk).delete()
