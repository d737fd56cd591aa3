"""For tests and their servers: the site's settings with seeded deals, cheap hashes and no syncs."""

from nimmt_site.settings import *  # noqa: F403
from nimmt_site.settings import DATABASES, INSTALLED_APPS, PASSWORD_HASHERS

CHECK_PUBLISHING = True
INSTALLED_APPS = [*INSTALLED_APPS, "tests.support.chance.Seeding"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", *PASSWORD_HASHERS]
if "init_command" in DATABASES["default"]["OPTIONS"]:
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
