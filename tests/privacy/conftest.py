from django.db import connection

from tests.moderation.conftest import _database, ada, desk, moderator, operator, pest  # noqa: F401

collect_ignore = [] if connection.vendor == "postgresql" else ["test_races.py"]  # Of row locks.
