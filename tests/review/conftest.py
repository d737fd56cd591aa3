import pytest
from django.conf import settings

from games.bots import warm_up


@pytest.fixture(scope="session", autouse=True)
def _kernel():
    warm_up(settings.CACHE_DIR / "kernel")
