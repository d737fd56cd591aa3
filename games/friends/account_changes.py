"""What becomes of following and invitations when an account changes."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts.blocks import blocked_ids
from accounts.models import Sanction, User
from accounts.signals import access_changed, guest_merged
from games.friends.invitations import all_invitations
from games.models import Follow, FriendSettings
from games.notifications.notices import close

SILENCING = (Sanction.Kind.MUTE, Sanction.Kind.BAR, Sanction.Kind.BAN)


@receiver(guest_merged)
def hand_over_friends(guest: User, user: User, **_: Any) -> None:
    """Where both have settings, the account's stay."""
    for own, other in (("follower", "followed"), ("followed", "follower")):
        has_too = Follow.objects.filter(**{own: user}).values(other)
        follows = Follow.objects.filter(**{own: guest}).exclude(**{other: user})
        follows.exclude(**{f"{other}__in": has_too}).update(**{own: user})
        Follow.objects.filter(**{own: guest}).delete()
    if not FriendSettings.objects.filter(user=user).exists():
        FriendSettings.objects.filter(user=guest).update(user=user)
    FriendSettings.objects.filter(user=guest).delete()
    _end_following(user.pk, blocked_ids(user))


@receiver(access_changed)
def follow_blocks_and_sanctions(user_id: int, blocks_only: bool = False, **_: Any) -> None:
    if blocks_only:
        _end_following(user_id, blocked_ids(User(pk=user_id)))
    elif Sanction.objects.in_force().filter(user=user_id, kind__in=SILENCING).exists():
        close(all_invitations().filter(sender=user_id))


def _end_following(user_id: int, others: set[int]) -> None:
    either_way = Q(follower=user_id, followed__in=others) | Q(followed=user_id, follower__in=others)
    Follow.objects.filter(either_way).delete()


def exported(user: User) -> dict[str, Any]:
    settings = FriendSettings.objects.filter(user=user)
    return {
        "following": list(user.follows.values_list("followed__name", flat=True)),
        "followers": list(user.followers.values_list("follower__name", flat=True)),
        "settings": settings.values("inviters", "appears_offline").first(),
    }
