"""Web push: the site's key, the services that it trusts, and sending one message."""

import base64
import json
from functools import cache
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from games.models import Device, Notice
from games.notifications.queues import NotSent
from games.notifications.wording import words_of

# Those of Chrome and its kin, Firefox, Safari and Edge.
SERVICES = (
    "fcm.googleapis.com",
    "push.services.mozilla.com",
    "push.apple.com",
    "notify.windows.com",
)
TIMEOUT_SECONDS = 10
GONE = (404, 410)


def is_known_service(endpoint: str) -> bool:
    """A browser may name any address, and the server would post to it."""
    scheme, _slashes, rest = endpoint.partition("://")
    host = rest.partition("/")[0]
    if not (endpoint.isascii() and endpoint.isprintable()):
        return False
    if f"{scheme}://{host}" in settings.PUSH_SERVICES:
        return True
    is_plain_name = host.replace(".", "").replace("-", "").isalnum()
    is_listed = any(f".{host}".endswith(f".{name}") for name in SERVICES)
    return scheme == "https" and is_plain_name and is_listed


@cache
def _private_key() -> ec.EllipticCurvePrivateKey:
    """From the secret key, so that all processes have the same and a backup keeps it."""
    digest = salted_hmac("nimmt.push", "VAPID", algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(digest[:31]) + 1, ec.SECP256R1())


def public_key() -> str:
    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def send(device: Device, notice: Notice) -> bool:
    """False if the subscription has ended."""
    # Imported late: they are large, and many a site never pushes.
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    message = words_of(notice)._asdict() | {"path": notice.path, "language": get_language()}
    keys = {"p256dh": device.public_key, "auth": device.secret}
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            webpush(
                {"endpoint": device.endpoint, "keys": keys},
                json.dumps(message),
                vapid_private_key=Vapid(_private_key()),
                # Made anew, since the library writes this service's name into it.
                vapid_claims={"sub": _contact()},
                timeout=TIMEOUT_SECONDS,
                ttl=max(1, int((notice.expires_at - timezone.now()).total_seconds())),
                headers={"Urgency": "high"},
                requests_session=session,
            )
    except WebPushException as error:
        status = error.status_code or 0
        if status in GONE:
            return False
        raise NotSent(f"status {status}", is_final=status < 500 and status != 429) from None
    except requests.RequestException as error:
        is_final = isinstance(error, requests.TooManyRedirects)
        raise NotSent(type(error).__name__, is_final=is_final) from None
    return True


def _contact() -> str:
    """Whom a service would write to. The library takes no port, and Apple no `localhost`."""
    host = urlsplit(settings.PUBLIC_URL).hostname or ""
    return f"https://{host if '.' in host else 'localhost'}"
