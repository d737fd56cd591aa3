from tests.moderation.conftest import _database, ada, desk, moderator, operator, pest  # noqa: F401
