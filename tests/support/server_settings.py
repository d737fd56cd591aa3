"""The site's settings made cheap in hashing and disk syncs, for tests and the servers that they start."""

from nimmt_site.settings import *  # noqa: F403
from nimmt_site.settings import DATABASES, PASSWORD_HASHERS

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", *PASSWORD_HASHERS]
if "init_command" in DATABASES["default"]["OPTIONS"]:
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
