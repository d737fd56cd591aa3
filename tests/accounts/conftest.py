import pytest

from accounts.models import User
from tests.support.people import PASSWORD


@pytest.fixture(autouse=True)
def _database_and_real_limits(db, settings):
    settings.THROTTLE_SCALE = 1


@pytest.fixture
def ada():
    return User.objects.create_user("Ada", "ada@example.org", PASSWORD)


@pytest.fixture
def root():
    return User.objects.create_superuser("Wilma", password=PASSWORD)
