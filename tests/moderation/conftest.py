import pytest
from django.contrib.auth.models import Permission

from accounts.models import User
from tests.support.people import PASSWORD, client_of
from tests.support.tables import person


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def moderator():
    """With the permission itself: a test that commits empties the groups that migrations made."""
    user = User.objects.create_user("Mo", password=PASSWORD, is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="moderate"))
    return user


@pytest.fixture
def operator():
    return User.objects.create_superuser("Wilma", password=PASSWORD)


@pytest.fixture
def desk(moderator):
    return client_of(moderator)


@pytest.fixture
def ada():
    return User.objects.create_user("Ada", "ada@example.org", PASSWORD)


@pytest.fixture
def pest():
    return person("Pest", guest=True)
