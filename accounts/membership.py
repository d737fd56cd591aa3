"""Becoming a member, and changing one's name."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import IntegrityError, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.models import Invitation, Sanction, SitePolicy, User, site_policy
from accounts.signals import announce_access_change


def needs_invitation() -> bool:
    """Refuses where no invitation would help."""
    signup = site_policy().signup
    if signup == SitePolicy.Signup.CLOSED:
        raise Refusal(_("Sign-up is closed. Ask whoever runs this site for an account."), 403)
    return signup == SitePolicy.Signup.INVITATION


def require_invitation(code: str) -> None:
    if not _usable(code).exists():
        raise _spent_invitation()


def sign_up(user: User, name: str, password: str, email: str, invitation_code: str = "") -> None:
    """Make an account of `user`, who is a guest or not yet saved."""
    user.is_guest, user.email, user.date_joined = False, email, timezone.now()
    user.take_name(name)
    # Slow, so done before the transaction takes SQLite's one write lock.
    user.set_password(password)
    with claiming_a_name():
        if needs_invitation() and not _usable(invitation_code).update(uses_left=F("uses_left") - 1):
            raise _spent_invitation()
        user.save()


def rename(user: User, name: str) -> None:
    user.take_name(name)
    with claiming_a_name():
        user.save(update_fields=["name", "username"])
        user.sanctions.filter(kind=Sanction.Kind.NAME_RESET).update(read_at=timezone.now())
        announce_access_change(user.pk)


@contextmanager
def claiming_a_name() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise Refusal(_("Someone has just taken that name. Choose another."), 409) from None


def _usable(code: str) -> QuerySet[Invitation]:
    """`code` may be as someone typed it, or the whole link."""
    typed = "".join(filter(str.isalnum, code.rpartition("=")[2])).lower()
    unexpired = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
    return Invitation.objects.filter(unexpired, code=typed, uses_left__gt=0)


def _spent_invitation() -> Refusal:
    return Refusal(_("This invitation is unknown, used up or out of date."), 403)
