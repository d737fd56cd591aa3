"""Who may moderate whom, and the log of what they did."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.models import AuditEntry, User
from accounts.models.sanctions import REASON_LENGTH

MODERATE = "accounts.moderate"


def is_moderator(user: User) -> bool:
    return user.is_staff and user.has_perm(MODERATE)


def require_moderator(actor: User, *subjects: User | None) -> None:
    if not is_moderator(actor):
        raise Refusal(_("Only moderators can do that."), status=403)
    if not actor.is_superuser:
        require_no_staff(*subjects)


def require_no_staff(*subjects: User | None) -> None:
    if any(subject and (subject.is_staff or subject.is_superuser) for subject in subjects):
        raise Refusal(_("Moderators cannot act on staff. Leave this to an operator."), status=403)


def record(
    actor: User | None, action: str, reason: str, subject: User | None = None, **fields: Any
) -> AuditEntry:
    """Log an action, in the transaction that carries it out. No actor means the site itself."""
    reason = " ".join(reason.split())
    if not reason:
        raise Refusal(_("Give a reason."))
    if len(reason) > REASON_LENGTH:
        raise Refusal(_("A reason can have at most %(most)d characters.") % {"most": REASON_LENGTH})
    return AuditEntry.objects.create(
        actor=actor,
        actor_name=actor.name if actor else "",
        action=action,
        reason=reason,
        subject=subject,
        **fields,
    )
