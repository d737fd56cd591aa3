"""nimmt worker: play the bots and write the reviews, beside the web processes of a big site."""

import argparse
import asyncio
import signal
from contextlib import suppress

import django
from django.conf import settings
from django.db import connection

from nimmt_site import startup, stopping
from nimmt_site.environment import CannotRun


def main(argv: list[str]) -> int:
    argparse.ArgumentParser(
        prog="nimmt worker",
        description="Play the bots and write the reviews. It needs the site's settings.",
    ).parse_args(argv)
    if not settings.REDIS_URL:
        raise CannotRun("A worker needs REDIS_URL, or the web processes would not hear its moves.")
    django.setup()
    with startup.running_site():
        connection.close()
        asyncio.run(_work_until_stopped())
    print("The worker has stopped.")
    return 0


async def _work_until_stopped() -> None:
    from games import lifecycle

    working = asyncio.create_task(lifecycle.work())
    loop = asyncio.get_running_loop()

    def stop(*_: object) -> None:
        stopping.exit_in_time()
        loop.call_soon_threadsafe(working.cancel)

    for stop_signal in (signal.SIGTERM, signal.SIGINT):
        # On Windows the loop has no `add_signal_handler`.
        signal.signal(stop_signal, stop)
    print("The worker is running.", flush=True)
    with suppress(asyncio.CancelledError):
        await working
