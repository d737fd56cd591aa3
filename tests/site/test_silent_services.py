"""Connections that stay open and carry nothing, as after a fail-over or behind a hung proxy."""

import httpx
from redis import Redis

from tests.support.bad_networks import SilentRelay
from tests.support.server import Server, migrated, run_nimmt, wait_until

PULSE = "SELECT beat_at FROM games_pulse"


def test_clocks_and_the_lock_outlive_silent_connections_to_postgresql(tmp_path, postgres):
    with SilentRelay(postgres.port) as relay:
        url = postgres.url.replace(str(postgres.port), str(relay.port))
        with Server(tmp_path, DATABASE_URL=url, NIMMT_DATABASE_TIMEOUT=2) as server:
            # The worst moment: the session that is left behind has locked what every clock needs.
            relay.go_silent(after=b"UPDATE games_pulse")
            wait_until(lambda: "PostgreSQL has not answered for 2 seconds" in server.log)
            stopped_at = postgres.value(PULSE)
            wait_until(lambda: postgres.value(PULSE) > stopped_at, "the clocks to run")
            wait_until(lambda: "has its site lock again" in server.log)
            assert "has lost its site lock" in server.log
            wait_until(lambda: httpx.get(f"{server.url}/healthz").status_code == 200)
            second = run_nimmt(tmp_path, "serve", "--port", 0, DATABASE_URL=postgres.url)
            assert "Another Nimmt process is using this database" in second.stderr
    assert "Traceback" not in server.log


def test_a_process_listens_again_after_its_connections_to_redis_go_silent(tmp_path, redis):
    with (
        SilentRelay(redis.port) as relay,
        Server(migrated(tmp_path), REDIS_URL=f"redis://127.0.0.1:{relay.port}") as server,
        Redis.from_url(redis.url) as direct,
    ):

        def listeners():
            return direct.pubsub_numsub("nimmt__group__site")[0][1]

        wait_until(lambda: listeners() == 1)
        relay.go_silent()
        wait_until(lambda: listeners() == 2, "a new subscription beside the silent one")
        assert "Redis has stopped passing messages on" in server.log
        assert httpx.get(f"{server.url}/healthz").json()["channel_layer"] == "ok"
    assert "Traceback" not in server.log
