"""A program's account and its token."""

import hashlib
import secrets

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.locks import lock_user
from accounts.membership import claiming_a_name
from accounts.models import Sanction, User, site_policy
from accounts.names import clean_name
from accounts.standing import require_may_play
from games.bots.cast import CAST
from games.models import Program
from games.privacy.deletion import delete_own_account

MOST_PROGRAMS = 3
STOPS = (Sanction.Kind.BAR, Sanction.Kind.BAN)


def require_switched_on() -> None:
    if not site_policy().programs:
        raise Refusal(_("Programs and the API are turned off on this site."), 403, "turned_off")


def allowed() -> QuerySet[Program]:
    """Those that may play: a bar or a ban on its owner stops a program too."""
    stopped = Sanction.objects.in_force().filter(kind__in=STOPS).values("user")
    active = Program.objects.filter(user__is_active=True, user__owner__is_active=True)
    return active.exclude(Q(user__in=stopped) | Q(user__owner__in=stopped))


def require_allowed(user: User) -> None:
    if not allowed().filter(pk=user.pk).exists():
        raise Refusal(_("A moderator has stopped this program or its owner."), 403, "stopped")


def clean_program_name(typed: str, program: User | None = None) -> str:
    name = clean_name(typed, program, for_program=True)
    if any(name.rstrip("0123456789 ") in names for names in CAST.values()):
        raise Refusal(_("One of the site’s bots has that name. Choose another."))
    return name


def create(owner: User, name: str) -> tuple[User, str]:
    """The new account, and its token."""
    require_switched_on()
    require_may_play(owner)
    with claiming_a_name():
        lock_user(owner)
        if owner.programs.count() >= MOST_PROGRAMS:
            message = _("You can have %(most)d programs. Delete one first.")
            raise Refusal(message % {"most": MOST_PROGRAMS}, status=409)
        user = User.objects.create_user(name, owner=owner)
        Program.objects.create(user=user)
        return user, new_token(user)


def new_token(user: User) -> str:
    """In place of any other. Only a digest is kept, so it can be shown just this once."""
    token = f"nimmt_{secrets.token_hex(24)}"
    _set_digest(user, _digest(token))
    return token


def revoke_token(user: User) -> None:
    _set_digest(user, "")


def holder_of(token: str) -> User | None:
    return (
        User.objects.select_related("program").filter(program__token_digest=_digest(token)).first()
    )


@transaction.atomic
def delete(user: User) -> None:
    if user.sanctions.in_force().filter(kind__in=STOPS).exists():
        raise Refusal(_("A program cannot be deleted while a moderator has stopped it."), 409)
    delete_own_account(user)


def _set_digest(user: User, digest: str) -> None:
    programs = Program.objects.filter(pk=user.pk)
    programs.update(token_digest=digest, connection="", online_until=timezone.now())


def _digest(token: str) -> str:
    return hashlib.sha256(token.strip().encode(errors="replace")).hexdigest()
