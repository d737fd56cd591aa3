from tests.moderation.conftest import _database, ada, desk, moderator, operator  # noqa: F401
