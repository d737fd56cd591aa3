"""A process that is told to stop ends before Docker's ten seconds are up."""

import logging
import os
import threading

logger = logging.getLogger(__name__)

SECONDS_TO_STOP = 8


def exit_in_time() -> None:
    """Python waits for every thread, and one may be waiting for a lock, a mail or a compiler."""
    timer = threading.Timer(SECONDS_TO_STOP, _exit)
    timer.daemon = True
    timer.start()


def _exit() -> None:
    # As safe as a crash: whatever was confirmed is stored, and the database undoes the rest.
    busy = sorted(thread.name for thread in threading.enumerate() if not thread.daemon)
    logger.warning("Stopped without waiting any longer for: %s", ", ".join(busy))
    os._exit(0)
