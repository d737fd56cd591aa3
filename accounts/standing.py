"""What a user's sanctions and the site policy leave them free to do."""

from collections.abc import Sequence
from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.db.models import F
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from accounts.errors import MembersOnly, Refusal
from accounts.models import Sanction, SitePolicy, User, site_policy

Kind = Sanction.Kind


def may_browse(user: User | AnonymousUser | None) -> bool:
    """Whether this visitor may see the site's people."""
    if isinstance(user, User) and not user.is_guest:
        return True
    return not SitePolicy.objects.filter(SitePolicy.MEMBERS_ONLY).exists()


def require_may_browse(user: User | AnonymousUser | None) -> None:
    if not may_browse(user):
        raise MembersOnly(_("This site is for its members only. Log in to go on."))


def require_may_play(user: User, rated: bool = False) -> None:
    _require_free_of(user, *_kinds_that_bar(rated))
    if user.is_guest and not site_policy().guests:
        raise Refusal(_("This site has no guests. Log in to play."), status=403)


def those_who_may_play(users: Sequence[User], rated: bool = False) -> list[User]:
    """As `require_may_play` judges them, in two queries for all."""
    in_force = Sanction.objects.in_force().filter(user__in=users, kind__in=_kinds_that_bar(rated))
    barred, guests = set(in_force.values_list("user", flat=True)), site_policy().guests
    return [user for user in users if user.pk not in barred and (guests or not user.is_guest)]


def _kinds_that_bar(rated: bool) -> list[str]:
    return [Kind.BAN, Kind.BAR, *([Kind.SUSPENSION] if rated else [])]


def require_may_chat(user: User) -> None:
    policy = site_policy()
    if not policy.chat:
        raise Refusal(_("Chat is turned off on this site."), status=403)
    if user.is_guest and not policy.guests:
        raise Refusal(_("This site has no guests. Log in to chat."), status=403)
    _require_free_of(user, Kind.BAN, Kind.MUTE)


def require_not_muted(user: User) -> None:
    _require_free_of(user, Kind.BAN, Kind.MUTE)


def require_not_banned(user: User) -> None:
    _require_free_of(user, Kind.BAN)


def headline(sanction: Sanction) -> str:
    """What a sanction means, said to the one who has it."""
    headlines: dict[str, str] = {
        Kind.WARNING: _("A moderator has warned you."),
        Kind.NAME_RESET: _("A moderator has reset your name."),
        Kind.MUTE: _("You are muted and cannot chat."),
        Kind.SUSPENSION: _("You are suspended from rated matches."),
        Kind.BAR: _("You are barred from play."),
        Kind.BAN: _("You are banned from this site."),
    }
    return headlines[sanction.kind]


def grounds(sanction: Sanction) -> str:
    # The site itself suspends, so the reason can be in the reader's language.
    automatic = sanction.kind == Kind.SUSPENSION
    reason = _("You left several rated matches unfinished.") if automatic else sanction.reason
    return _("Reason: %(reason)s") % {"reason": reason}


def term(sanction: Sanction) -> str:
    """When a sanction ends, as a span: the server does not know the reader's time zone."""
    if not sanction.restricts or not sanction.is_in_force:
        return ""
    if sanction.ends_at is None:
        return _("It has no end date.")
    a_minute_ago = timezone.now() - timedelta(seconds=59)
    return _("Time left: %(span)s.") % {"span": timeuntil(sanction.ends_at, a_minute_ago)}


def _require_free_of(user: User, *kinds: str) -> None:
    in_force = Sanction.objects.in_force().filter(user=user.pk, kind__in=kinds)
    if longest := in_force.order_by(F("ends_at").desc(nulls_first=True)).first():
        raise Refusal(f"{headline(longest)} {term(longest)} {grounds(longest)}", status=403)
