from tests.moderation.conftest import _database, ada, moderator  # noqa: F401
