"""Codes from an authenticator app, by django-otp."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.errors import Refusal
from accounts.models import User


def devices(user: User) -> QuerySet[TOTPDevice]:
    found: QuerySet[TOTPDevice] = TOTPDevice.objects.filter(user=user)
    return found


def is_on(user: User) -> bool:
    return devices(user).filter(confirmed=True).exists()


def device_to_confirm(user: User) -> TOTPDevice:
    return devices(user).first() or devices(user).create(user=user, name="app", confirmed=False)


def require_code(user: User, code: str) -> None:
    """Each code works once, and each wrong one doubles the wait before the next try."""
    with transaction.atomic():
        device = devices(user).select_for_update().first()
        must_wait = device is not None and not device.verify_is_allowed()[0]
        is_right = device is not None and device.verify_token("".join(code.split()))
    if must_wait:
        raise Refusal(_("That was too soon after a wrong code. Wait a moment."), status=429)
    if not is_right:
        raise Refusal(_("That code is wrong, used or out of date. Try the next one."))
