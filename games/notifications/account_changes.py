"""What becomes of a person's notices when their account changes."""

from typing import Any
from urllib.parse import urlsplit

from django.dispatch import receiver

from accounts.blocks import blocked_ids
from accounts.models import User
from accounts.signals import access_changed, guest_merged
from games.models import Notice, Recipient
from games.notifications.notices import close


@receiver(guest_merged)
def hand_over_notices(guest: User, user: User, **_: Any) -> None:
    guest.notices.exclude(key__in=user.notices.values("key")).update(user=user)
    guest.notices.all().delete()
    Notice.objects.filter(sender=guest).update(sender=user)
    guest.devices.all().delete()
    Recipient.objects.filter(user=guest).delete()


@receiver(access_changed)
def close_those_from_the_blocked(user_id: int, blocks_only: bool = False, **_: Any) -> None:
    if blocks_only:
        close(Notice.objects.filter(user=user_id, sender__in=blocked_ids(User(pk=user_id))))


def exported(user: User) -> dict[str, Any]:
    """A device's address and keys would let anyone push to it, so only its service is named."""
    return {
        "received": list(user.notices.values("created_at", "kind", "path", "details")),
        "sent": list(Notice.objects.filter(sender=user).values("created_at", "kind", "path")),
        "settings": Recipient.objects.filter(user=user).values("language", "wants_mail").first(),
        "devices": [
            {"created_at": device.created_at, "service": urlsplit(device.endpoint).hostname}
            for device in user.devices.all()
        ],
    }
