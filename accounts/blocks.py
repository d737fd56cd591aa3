"""Keeping two people apart."""

from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.models import Block, User
from accounts.signals import announce_access_change


def blocked_ids(user: User) -> set[int]:
    """Everyone whom `user` has blocked, and everyone who has blocked `user`."""
    return set() if user.pk is None else kept_apart_from([user.pk])


def kept_apart_from(user_ids: Collection[int]) -> set[int]:
    """Everyone whom a block, made or suffered, parts from any of these."""
    blocks = Block.objects.filter(Q(blocker__in=user_ids) | Q(blocked__in=user_ids))
    pairs = blocks.values_list("blocker", "blocked")
    return {one for pair in pairs for one, other in (pair, pair[::-1]) if other in user_ids}


def blocks_among(user_ids: Collection[int]) -> set[frozenset[int]]:
    """Each two of these whom a block parts."""
    blocks = Block.objects.filter(blocker__in=user_ids, blocked__in=user_ids)
    return set(map(frozenset, blocks.values_list("blocker", "blocked")))


def block(user: User, other: User) -> None:
    if user.pk == other.pk:
        raise Refusal(_("You cannot block yourself."))
    _block, is_new = Block.objects.get_or_create(blocker=user, blocked=other)
    if is_new:
        announce_access_change(user.pk, blocks_only=True)
        announce_access_change(other.pk, blocks_only=True)


def unblock(user: User, other: User) -> None:
    deleted, _by_model = Block.objects.filter(blocker=user, blocked=other).delete()
    if deleted:
        announce_access_change(user.pk, blocks_only=True)
        announce_access_change(other.pk, blocks_only=True)


def hand_over_blocks(guest: User, user: User) -> None:
    """Move a guest's blocks, made and suffered, except those that the account has too."""
    if others := blocked_ids(guest) - {user.pk}:
        for own, other in (("blocker", "blocked"), ("blocked", "blocker")):
            has_too = Block.objects.filter(**{own: user}).values(other)
            blocks = Block.objects.filter(**{own: guest}).exclude(**{other: user})
            blocks.exclude(**{f"{other}__in": has_too}).update(**{own: user})
        for user_id in (user.pk, *others):
            announce_access_change(user_id, blocks_only=True)
