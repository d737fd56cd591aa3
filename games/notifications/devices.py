"""The browsers that have asked for pushes."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Device, Recipient

MOST_DEVICES = 10


@transaction.atomic
def add_device(user: User, session_key: str, language: str, **subscription: str) -> None:
    """It replaces whatever this browser had, whoever was logged in then."""
    Recipient.objects.update_or_create(user=user, defaults={"language": language})
    Device.objects.filter(session=session_key).delete()
    Device.objects.filter(endpoint=subscription["endpoint"]).delete()
    auth_hash = user.get_session_auth_hash()
    device = Device(user=user, session_id=session_key, auth_hash=auth_hash, **subscription)
    Device.objects.bulk_create([device], ignore_conflicts=True)
    surplus = user.devices.order_by("-pk").values_list("pk", flat=True)[MOST_DEVICES:]
    Device.objects.filter(pk__in=list(surplus)).delete()


def live_devices(user: User) -> list[Device]:
    """A log-out deletes a device. A new password or an expired log-in only leaves it out."""
    devices = user.devices.filter(session__expire_date__gt=timezone.now())
    return list(devices.filter(auth_hash=user.get_session_auth_hash()))
