"""The site's settings, on a data folder and a database that belong to this one test process."""

import atexit
import os
import shutil
import tempfile

from tests.support.chance import SEED_FILE, seed_with
from tests.support.server import CACHE

for _name in [name for name in os.environ if name.startswith("NIMMT_")]:
    if not _name.startswith("NIMMT_TEST_"):
        del os.environ[_name]
os.environ["NIMMT_DATA"] = tempfile.mkdtemp(prefix="nimmt-test-")
os.environ["NIMMT_CACHE"] = str(CACHE)
os.environ["NIMMT_BOT_PAUSE"] = "0"
os.environ[SEED_FILE] = f"{os.environ['NIMMT_DATA']}/seed"
seed_with("no test")
atexit.register(shutil.rmtree, os.environ["NIMMT_DATA"], ignore_errors=True)

from tests.support.server_settings import *  # noqa: E402, F403
from tests.support.server_settings import DATA_DIR, DATABASES  # noqa: E402

# SQLite's test database is a file, so that a server in another process can share it.
_is_sqlite = "sqlite" in DATABASES["default"]["ENGINE"]
DATABASES["default"]["TEST"] = {
    "NAME": str(DATA_DIR / "test.sqlite3") if _is_sqlite else f"test_nimmt_{os.getpid()}"
}
