"""A push subscription, as a browser sends it."""

import base64

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.utils.translation import gettext as _

from games.notifications.push import is_known_service

SECRET_BYTES = 16
KEY_BYTES = 65


class DeviceForm(forms.Form):
    endpoint = forms.CharField(max_length=2000)
    public_key = forms.CharField(max_length=88)
    secret = forms.CharField(max_length=24)

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not is_known_service(endpoint):
            raise forms.ValidationError(
                _("This browser uses a push service that this site does not know.")
            )
        return endpoint

    def clean(self) -> None:
        if self.errors:
            return
        try:
            point, secret = (_decode(self.cleaned_data[name]) for name in ("public_key", "secret"))
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            point = secret = b""
        if (len(point), len(secret)) != (KEY_BYTES, SECRET_BYTES):
            raise forms.ValidationError(_("This browser sent keys that cannot be used for pushes."))


def _decode(text: str) -> bytes:
    return base64.b64decode(text + "=" * (-len(text) % 4), altchars="-_", validate=True)
