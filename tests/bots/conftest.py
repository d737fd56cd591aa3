import pytest

from games import bots


@pytest.fixture(scope="session", autouse=True)
def _kernel():
    bots.warm_up()
