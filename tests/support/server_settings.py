"""The site's settings with cheap hashing and no disk syncs, for tests and their servers."""

from nimmt_site.settings import *  # noqa: F403
from nimmt_site.settings import DATABASES, PASSWORD_HASHERS

CHECK_PUBLISHING = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", *PASSWORD_HASHERS]
if "init_command" in DATABASES["default"]["OPTIONS"]:
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
