import signal

import pytest


@pytest.fixture(scope="session", autouse=True)
def _with_the_kernel(kernel):
    pass


@pytest.fixture(autouse=True)
def _own_signal_handler():
    handler = signal.getsignal(signal.SIGTERM)
    yield
    signal.signal(signal.SIGTERM, handler)
