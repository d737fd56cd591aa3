import httpx
import pytest
from django.db import OperationalError, connection

from games.models import LoggedMove
from games.tables.clocks import database_is_failing
from tests.support.people import client_of
from tests.support.server import Server, wait_until
from tests.support.tables import match, now, people


def fail_as_if_full(*_):
    raise OperationalError("database or disk is full")


@pytest.mark.parametrize("htmx", [False, True])
def test_a_full_database_gets_a_clear_answer(admin_client, htmx):
    admin_client.raise_request_exception = False
    with connection.execute_wrapper(fail_as_if_full):
        response = admin_client.get("/rules/", headers={"HX-Request": "true"} if htmx else {})
    assert response.status_code == 503
    assert "database is down or full" in response.text
    assert response.get("HX-Retarget") == ("#toasts" if htmx else None)


def test_a_move_that_fails_halfway_is_not_made_and_can_be_repeated(transactional_db, monkeypatch):
    monkeypatch.setattr("games.runtime.database._failed_at", float("-inf"))
    ada, ben = people(2)
    code = match(ada, ben)
    before = now(code)
    pick = {"decision": str(before.decision), "move": "pick", "card": before.state.hands[0][0]}
    browser = client_of(ada, raise_request_exception=False)

    def fill_up_after_the_log(execute, sql, *rest):
        is_last_write = sql.replace('"', "").lstrip().startswith("UPDATE games_table")
        return (fail_as_if_full if is_last_write else execute)(sql, *rest)

    with connection.execute_wrapper(fill_up_after_the_log):
        assert browser.post(f"/t/{code}/move/", pick).status_code == 503
    assert database_is_failing()
    assert now(code).state == before.state
    assert LoggedMove.objects.count() == before.table.match.step
    browser.post(f"/t/{code}/move/", pick)
    assert now(code).state.awaited == (1,)


def test_the_site_reports_and_outlives_outages_of_its_services(tmp_path, postgres, redis):
    with Server(tmp_path, DATABASE_URL=postgres.url, REDIS_URL=redis.url) as server:

        def get(path):
            return httpx.get(server.url + path, timeout=60)

        postgres.kill()
        redis.kill()
        health, page = get("/healthz"), get("/rules/")
        assert health.status_code == page.status_code == 503
        assert health.json()["database"] == health.json()["channel_layer"] == "down"
        assert "database is down or full" in page.text
        postgres.start()
        redis.start()
        wait_until(lambda: get("/healthz").status_code == 200, "the site to recover")
        assert get("/rules/").status_code == 200
