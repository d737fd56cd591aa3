"""Django's settings for the database, the channel layer and mail, each from one address."""

from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import dj_database_url

from nimmt_site import environment
from nimmt_site.environment import CannotRun

SQLITE_FILE = "nimmt.sqlite3"
SQLITE_OPTIONS = {
    # A transaction that starts as a reader cannot wait for the write lock; it fails at once.
    "transaction_mode": "IMMEDIATE",
    "timeout": 30,
    # FULL: a confirmed move outlives a power cut, not only a crash. On macOS that takes
    # fullfsync, which other systems ignore.
    "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
}
# Even a command that may wait for long, such as a restore, notices a machine that has gone.
POSTGRES_OPTIONS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 4,
    "tcp_user_timeout": 30_000,
}
REDIS_OPTIONS = {"socket_connect_timeout": 5, "socket_timeout": 5}


def database(data_folder: Path) -> dict[str, Any]:
    example = "postgres://user:password@host/nimmt"
    address = environment.url("DATABASE_URL", ["postgres", "postgresql", "sqlite"], example)
    if address is None:
        return _sqlite(data_folder / SQLITE_FILE)
    try:
        config: dict[str, Any] = dict(dj_database_url.parse(environment.text("DATABASE_URL")))
    except ValueError:
        raise CannotRun(f"DATABASE_URL must be an address like {example}.") from None
    if config["NAME"] in ("", ":memory:"):
        raise CannotRun(f"DATABASE_URL must end in the name of a database, like {example}.")
    if address.scheme == "sqlite":
        return _sqlite(Path(config["NAME"]).absolute())
    _require_cluster_extra("DATABASE_URL", "psycopg_pool")
    size = environment.whole_number("NIMMT_DATABASE_POOL", 20, low=4, high=1000)
    pool = {"min_size": 2, "max_size": size, "timeout": 5, "reconnect_timeout": 5}
    config["OPTIONS"] = POSTGRES_OPTIONS | {"pool": pool} | config.get("OPTIONS", {})
    return config | {"CONN_HEALTH_CHECKS": True}


def _sqlite(path: Path) -> dict[str, Any]:
    # SQLite would let every user of the machine read a new file. Other errors it reports itself.
    with suppress(OSError):
        path.touch(mode=0o600, exist_ok=False)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": dict(SQLITE_OPTIONS),
        "CONN_MAX_AGE": None,  # Requests share a few threads, and each keeps its connection.
    }


def channel_layer() -> dict[str, Any]:
    if environment.url("REDIS_URL", ["redis", "rediss", "unix"], "redis://host:6379") is None:
        return {"BACKEND": "games.runtime.channel_layer.LocalLayer"}
    _require_cluster_extra("REDIS_URL", "channels_redis")
    return {
        # On Pub/Sub: the other Redis layer drops messages silently once a process holds a hundred.
        "BACKEND": "games.runtime.redis_layer.RedisLayer",
        "CONFIG": {
            "hosts": [{"address": environment.text("REDIS_URL"), **REDIS_OPTIONS}],
            "prefix": environment.text("NIMMT_REDIS_PREFIX", "nimmt"),
        },
    }


def mail() -> dict[str, Any]:
    """`smtp` is upgraded with STARTTLS, `smtps` starts in TLS, `smtp+plain` has none."""
    ports = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
    example = "smtp://user:password@host:587"
    address = environment.url("NIMMT_MAIL_URL", list(ports), example)
    if address is None:
        return {}
    if not address.hostname:
        raise CannotRun(f"NIMMT_MAIL_URL must name a host, like {example}.")
    if "@" not in environment.text("NIMMT_MAIL_FROM"):
        raise CannotRun("NIMMT_MAIL_FROM must be the sender's address when NIMMT_MAIL_URL is set.")
    return {
        "host": address.hostname,
        "port": address.port or ports[address.scheme],
        "user": unquote(address.username or ""),
        "password": unquote(address.password or ""),
        "scheme": address.scheme,
    }


def _require_cluster_extra(setting: str, module: str) -> None:
    if find_spec(module) is None:
        raise CannotRun(
            f"{setting} needs the cluster extra: run pip install '.[cluster]' in Nimmt's source."
        )
