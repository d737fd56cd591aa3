"""Do history, profile and leaderboard slow down as a site fills up? `python -m benchmarks.history`

Two processes each fill a new SQLite database, with 10,000 and with 100,000 matches, and then take
turns to serve the same pages. Times are processor time: the median of a whole request.
Exits with 1 if a page makes more queries on the larger site, or takes twice as long there.
"""

import argparse
import os
import sys
import tempfile
import time
from multiprocessing import get_context
from multiprocessing.connection import Connection
from statistics import median

PAGES = {
    "history": "/matches/",
    "history, filtered": "/matches/?opponent=Easy+bot&rules=classic&result=won",
    "profile": "/players/{user}/",
    "leaderboard": "/leaderboard/",
}


def serve(matches: int, pipe: Connection) -> None:
    """Fill a site, name its viewers, then answer each (viewer, page) with seconds and queries."""
    with tempfile.TemporaryDirectory(prefix="nimmt-benchmark-") as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(NIMMT_DATA=folder, DJANGO_SETTINGS_MODULE="nimmt_site.settings")
        import django

        django.setup()
        from django.core.management import call_command
        from django.db import connection
        from django.test import Client
        from django.test.utils import CaptureQueriesContext

        from benchmarks.history_data import fill

        call_command("migrate", verbosity=0)
        viewers = fill(matches)
        pipe.send({name: user.played.count() for name, user in viewers.items()})
        clients = {name: Client(SERVER_NAME="localhost") for name in viewers}
        for name, client in clients.items():
            client.force_login(viewers[name])
        while request := pipe.recv():
            viewer, page = request
            with CaptureQueriesContext(connection) as queries:
                started = time.process_time()
                response = clients[viewer].get(PAGES[page].format(user=viewers[viewer].pk))
                seconds = time.process_time() - started
            assert response.status_code == 200
            pipe.send((seconds, len(queries)))


def measure(pipes: list[Connection], viewer: str, page: str, repeats: int) -> bool:
    answers: list[list[tuple[float, int]]] = [[] for _ in pipes]
    for _ in range(1 + repeats):
        for pipe, answered in zip(pipes, answers, strict=True):
            pipe.send((viewer, page))
            answered.append(pipe.recv())
    small, large = (median(seconds for seconds, _ in answered[1:]) for answered in answers)
    before, after = (answered[-1][1] for answered in answers)
    print(
        f"  {page:<18} {before:>2} and {after:>2} queries"
        f"  {small * 1000:5.1f} and {large * 1000:5.1f} ms  x{large / small:.2f}"
    )
    return after == before and large < 2 * small


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, nargs=2, default=[10_000, 100_000])
    parser.add_argument("--repeats", type=int, default=30)
    options = parser.parse_args()
    context, pipes, sites = get_context("spawn"), [], []
    for matches in options.matches:
        ours, theirs = context.Pipe()
        sites.append(context.Process(target=serve, args=(matches, theirs), daemon=True))
        sites[-1].start()
        theirs.close()
        pipes.append(ours)
    small, large = (pipe.recv() for pipe in pipes)
    print("With {:,} and {:,} stored matches:".format(*options.matches))
    passed = []
    for viewer in small:
        print(f"{viewer}, who played {small[viewer]:,} and {large[viewer]:,} of them")
        passed += [measure(pipes, viewer, page, options.repeats) for page in PAGES]
    for pipe, site in zip(pipes, sites, strict=True):
        pipe.send(None)
        site.join()
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
