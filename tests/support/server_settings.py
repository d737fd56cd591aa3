"""The site's settings with a cheap password hash, for tests and the servers that they start."""

from nimmt_site.settings import *  # noqa: F403
from nimmt_site.settings import PASSWORD_HASHERS

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", *PASSWORD_HASHERS]
