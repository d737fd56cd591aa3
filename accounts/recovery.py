"""Getting back in without mail: a recovery code, or a link from an admin."""

import hashlib

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.crypto import constant_time_compare, get_random_string, salted_hmac
from django.utils.http import urlsafe_base64_encode

from accounts.folding import fold
from accounts.models import User

# No letters or digits that are mistaken for each other. Twenty of them are 98 bits.
_ALPHABET = "ABCDEFGHJKMNPQRSTVWXYZ23456789"


def new_recovery_code(user: User) -> str:
    """Replace the user's code. Only a digest is kept, so it can be shown just this once."""
    code = "-".join(get_random_string(5, _ALPHABET) for _ in range(4))
    user.recovery_digest = _digest(code)
    user.save(update_fields=["recovery_digest"])
    return code


def mark_of_code(user: User) -> str:
    """Changes with the code, and tells nothing of it."""
    return salted_hmac(__name__, user.recovery_digest, algorithm="sha256").hexdigest()[:16]


def owner_of_code(name: str, code: str) -> User | None:
    user = User.objects.filter(username=fold(name), is_guest=False, is_active=True).first()
    matches = constant_time_compare(user.recovery_digest if user else "", _digest(code))
    return user if matches else None


def password_link(user: User) -> str:
    """The path at which `user` may set a password: once, and for PASSWORD_RESET_TIMEOUT."""
    user_id = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("accounts:reset", args=[user_id, default_token_generator.make_token(user)])


def _digest(code: str) -> str:
    return hashlib.sha256("".join(filter(str.isalnum, fold(code))).encode()).hexdigest()
