"""What a process pays to learn of a move made in another: the new state alone, or the whole table.

python -m tests.support.services python -m benchmarks.snapshots
"""

import os
import time

import django
from django.test.utils import setup_databases, teardown_databases

READS = 500


def main():
    from games.tables import snapshots
    from tests.support import tables

    code = tables.match(*tables.people(4), clock=300)
    stale = snapshots.read_snapshot(code)
    tables.make(code, stale.view(0).choices()[0])

    def state_alone():
        snapshots.forget(code)
        snapshots.remember(stale)
        return snapshots.snapshot_at(code, stale.table.version + 1)

    for name, read in [
        ("state alone", state_alone),
        ("whole", lambda: snapshots.read_snapshot(code)),
    ]:
        began = time.process_time()
        for _read in range(READS):
            read()
        print(f"{name}: {(time.process_time() - began) / READS * 1000:.2f} ms of CPU")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    databases = setup_databases(verbosity=0, interactive=False)
    main()
    teardown_databases(databases, verbosity=0)
