"""Giving, lifting and appealing sanctions. What a ban does to tables is the games app's part."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import audit
from accounts.errors import Refusal
from accounts.folding import fold
from accounts.models import Appeal, AuditEntry, Note, Sanction, User
from accounts.signals import announce_access_change


@transaction.atomic
def impose(
    actor: User | None, user: User, kind: str, reason: str, length: timedelta | None = None
) -> AuditEntry:
    """Sanction `user` for `length`, or for good. No actor means the site itself."""
    if actor:
        audit.require_moderator(actor)
        audit.require_no_staff(user)
    entry = audit.record(actor, kind, reason, user)
    entry.sanction = sanction = Sanction(user=user, kind=kind, reason=entry.reason)
    if length and sanction.restricts:
        sanction.ends_at = sanction.created_at + length
        entry.detail = {"until": sanction.ends_at.isoformat(timespec="minutes")}
    if kind == Sanction.Kind.NAME_RESET:
        if user.name == _placeholder_name(user):
            raise Refusal(_("That name has been reset already."), status=409)
        entry.detail = {"name": user.name}
        user.name = _placeholder_name(user)
        user.save(update_fields=["name"])
    sanction.save()
    entry.save()
    _drop_news_of_appeals(user)
    announce_access_change(user.pk)
    return entry


def lift(sanction: Sanction, entry: AuditEntry) -> None:
    """End the sanction that `entry` gave. The caller logs it, in the same transaction."""
    granted = (
        Appeal.objects.waiting().filter(sanction=sanction).update(status=Appeal.Status.GRANTED)
    )
    sanction.lifted_at = timezone.now()
    sanction.save(update_fields=["lifted_at"])
    user = sanction.user
    if sanction.kind == Sanction.Kind.NAME_RESET and user.name == _placeholder_name(user):
        _give_name_back(user, entry.detail["name"])
    if granted or Appeal.objects.filter(sanction=sanction, status=Appeal.Status.REFUSED).exists():
        _drop_news_of_appeals(user)
    if granted:
        Note.objects.create(user=user, kind=Note.Kind.APPEAL_GRANTED)
    announce_access_change(user.pk)


@transaction.atomic
def appeal(sanction: Sanction, text: str) -> None:
    if not sanction.is_in_force:
        raise Refusal(_("This sanction has already ended."), status=409)
    sent, is_new = Appeal.objects.get_or_create(sanction=sanction, defaults={"text": text})
    if not is_new:
        raise Refusal(_("You have already appealed against this sanction."), status=409)
    # Not its text, which goes when the player deletes their account.
    audit.record(
        None,
        AuditEntry.Action.APPEAL,
        _against(sanction),
        sanction.user,
        detail={"appeal": sent.pk},
    )


@transaction.atomic
def refuse_appeal(actor: User, appeal: Appeal, reason: str) -> AuditEntry:
    user = appeal.sanction.user
    audit.require_moderator(actor, user)
    entry = audit.record(
        actor, AuditEntry.Action.REFUSE_APPEAL, reason, user, detail={"appeal": appeal.pk}
    )
    still_open = Appeal.objects.waiting().filter(pk=appeal.pk)
    if not still_open.update(status=Appeal.Status.REFUSED, answer=entry.reason):
        raise Refusal(_("This appeal has already been answered."), status=409)
    Note.objects.create(user=user, kind=Note.Kind.APPEAL_REFUSED, detail=entry.reason)
    announce_access_change(user.pk)
    return entry


def _against(sanction: Sanction) -> str:
    with translation.override(settings.LANGUAGE_CODE):  # The log is not in the player's language.
        return _("Against: %(sanction)s") % {"sanction": sanction.get_kind_display()}


def _drop_news_of_appeals(user: User) -> None:
    """“The sanction is lifted” must not stand beside a new one, nor a refusal outlast its own."""
    user.notes.filter(kind__in=(Note.Kind.APPEAL_GRANTED, Note.Kind.APPEAL_REFUSED)).delete()


def _placeholder_name(user: User) -> str:
    return f"Renamed player {user.pk}"


def _give_name_back(user: User, name: str) -> None:
    # A guest's old name was not held for them.
    if not User.objects.filter(username=fold(name)).exclude(pk=user.pk).exists():
        user.take_name(name)
        user.save(update_fields=["name", "username"])
