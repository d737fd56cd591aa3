import httpx
import pytest
from django.db import OperationalError, connection

from tests.support.server import Server, wait_until


def fail_as_if_full(execute, sql, params, many, context):
    raise OperationalError("database or disk is full")


@pytest.mark.parametrize("htmx", [False, True])
def test_a_full_database_gets_a_clear_answer(admin_client, htmx):
    admin_client.raise_request_exception = False
    with connection.execute_wrapper(fail_as_if_full):
        response = admin_client.get("/rules/", headers={"HX-Request": "true"} if htmx else {})
    assert response.status_code == 503
    assert "database is down or full" in response.text
    assert response.get("HX-Retarget") == ("#toasts" if htmx else None)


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
