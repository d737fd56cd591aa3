"""Following a player. Nobody is told of it, so it cannot be used to pester."""

from django.utils.translation import gettext as _

from accounts.blocks import blocked_ids
from accounts.errors import Refusal
from accounts.models import User
from accounts.standing import require_not_banned
from games.friends.queries import have_met
from games.models import Follow

MOST_FOLLOWED = 200


def follow(user: User, other_id: int) -> None:
    require_not_banned(user)
    other = User.objects.filter(pk=other_id, is_active=True).first()
    if other == user:
        raise Refusal(_("You cannot follow yourself."))
    if other is None or not _may_know_of(user, other):
        raise Refusal(_("There is no such player."), status=404)
    if other.pk in blocked_ids(user):
        raise Refusal(_("You cannot follow this player."), status=403)
    if user.follows.exclude(followed=other).count() >= MOST_FOLLOWED:
        message = _("You can follow %(most)d players. Unfollow somebody first.")
        raise Refusal(message % {"most": MOST_FOLLOWED}, status=409)
    Follow.objects.bulk_create([Follow(follower=user, followed=other)], ignore_conflicts=True)


def unfollow(user: User, other_id: int) -> None:
    user.follows.filter(followed__pk=other_id).delete()


def _may_know_of(user: User, other: User) -> bool:
    """A guest has no public page, so an id must not give their name away."""
    if not other.is_guest:
        return True
    return user.followers.filter(follower=other).exists() or have_met(user, other)
