"""What becomes of a person's pads when their account changes."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_merged
from games.scorepad.actions import add_keeper, remove_keeper


@receiver(guest_merged)
def hand_over_pads(guest: User, user: User, **_: Any) -> None:
    for pad_id in _pads_of(guest):
        add_keeper(pad_id, user.pk)
        remove_keeper(pad_id, guest.pk)


def give_up_pads(user: User) -> None:
    for pad_id in _pads_of(user):
        remove_keeper(pad_id, user.pk)


def _pads_of(user: User) -> list[int]:
    """In one order, so that two people's changes cannot deadlock."""
    return list(user.pads.order_by("pk").values_list("pk", flat=True))
