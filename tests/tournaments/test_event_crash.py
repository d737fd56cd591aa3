"""Exactly one round, whoever presses Start and whatever dies."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from playwright.sync_api import expect

from games.models import Round, Seat, Table
from tests.support.events import Event
from tests.support.people import client_of, who
from tests.support.server import Process, Server, shared_with_test, site_environment
from tests.support.table_page import log_in

STOPS_MIDWAY = """
import sys, time, django
django.setup()
from games.tables import arranged
from games.tournaments.rounds import start_round

def start_one_table(*args, start=arranged.start, **kwargs):
    start(*args, **kwargs)
    print("midway", flush=True)
    time.sleep(120)

arranged.start = start_one_table
start_round(sys.argv[1], 1)
"""


def test_three_press_start_at_once_and_one_is_killed_midway(transactional_db, tmp_path):
    event = Event("Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", table_size=2)
    devices = [client_of(who(event.organiser)) for _device in range(2)]
    environment = site_environment(tmp_path, **shared_with_test())

    def press(client):
        try:
            return client.post(f"{event.url}start/", {"number": 1}).status_code
        finally:
            connection.close()

    doomed = Process([sys.executable, "-c", STOPS_MIDWAY, event.code], "midway", environment)
    with doomed, ThreadPoolExecutor() as pool:
        answers = pool.map(press, devices)
        assert not Table.objects.exists()
        doomed.kill()
        assert list(answers) == [302, 302]

    assert (Round.objects.get().status, Table.objects.count()) == ("running", 3)
    assert sorted(Seat.objects.values_list("name", flat=True)) == list(event.phones)


@pytest.mark.browser
@pytest.mark.redis
def test_an_evening_with_real_cards_spans_two_processes_and_a_crash(
    transactional_db, redis, tmp_path, visitor
):
    event = Event("Ada", "Ben", kind="real", round_count=1)
    options = shared_with_test() | {"REDIS_URL": redis.url}
    with Server(tmp_path, **options) as first, Server(tmp_path, **options) as second:
        organiser, phone = visitor(), visitor(phone=True)
        for page, server, client in [
            (organiser, first, event.organiser),
            (phone, second, event.phones["Ada"]),
        ]:
            log_in(page, server, who(client))
            page.goto(server.url + event.url)
        second.kill()
        organiser.get_by_role("button", name="Start round").click()
        second.start()

        phone.get_by_role("link", name="Keep the score").click(timeout=60_000)
        phone.get_by_role("link", name="Enter deal 1").click()
        expect(phone.get_by_role("button", name="Next player")).to_be_visible()
        for key in ["7", "Next player", "9", "Save"]:
            phone.get_by_role("button", name=key, exact=True).click()
        expect(organiser.get_by_role("heading", name="The tournament is over")).to_be_visible()
