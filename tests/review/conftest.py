import pytest


@pytest.fixture(scope="session", autouse=True)
def _with_the_kernel(kernel):
    pass
