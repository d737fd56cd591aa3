"""Real servers and browsers."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection
from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from games.matchmaking import actions
from games.matchmaking.gathering import gather
from games.matchmaking.seating import seat
from games.models import Seat, Table, Waiter
from tests.support.access import assert_accessible
from tests.support.server import wait_until
from tests.support.tables import people

TABLE = re.compile(r"/t/\w+/$")


def end_the_countdown():
    counting = Waiter.objects.filter(status="waiting", due_at__isnull=False)
    wait_until(lambda: counting.update(due_at=timezone.now()), "the countdown")


def start_waiting(page, site, then_at):
    page.goto(site.url)
    page.get_by_role("button", name="Play people").click()
    expect(page.locator("#strips")).to_contain_text("Cancel")
    page.goto(site.url + then_at)


def test_the_idle_are_taken_to_the_table_and_the_busy_are_asked(site, visitor):
    solver, reader = visitor(phone=True), visitor()
    start_waiting(solver, site, "/puzzles/")
    assert_accessible(solver)
    reader.goto(site.url)
    expect(reader.locator("#crowd")).to_contain_text("1 waiting")
    start_waiting(reader, site, "/rules/")
    end_the_countdown()

    expect(reader.locator("#strips")).to_contain_text("Waiting for the others")
    expect(solver).to_have_title(re.compile("Your table is ready"))
    assert "/puzzles/" in solver.url and not Table.objects.exists()
    solver.get_by_role("button", name="Join the table").press("Enter")
    for page in (solver, reader):
        expect(page).to_have_url(TABLE)
        expect(page.locator("#hand [data-card]")).to_have_count(10)
        expect(page.locator(".strip")).to_have_count(0)
    assert solver.url == reader.url
    reader.goto(site.url)
    expect(reader.locator("#own-tables")).to_be_visible()


def test_a_page_without_a_socket_finds_its_table(site, visitor):
    (ada,), page = people(1), visitor()
    page.route_web_socket("**/socket/**", lambda socket: socket.close())
    start_waiting(page, site, "/")
    wait_until(Waiter.objects.filter(heard_at__gt=F("since")).exists, "the page to report")
    actions.wait(ada, rated=False)
    actions.note_presence(ada.pk)
    end_the_countdown()
    wait_until(Waiter.objects.filter(status="agreed").exists, "the page to answer")
    actions.agree(ada.pk)
    expect(page).to_have_url(TABLE)


def test_tabs_and_processes_that_race_give_each_person_one_table(transactional_db):
    everyone, together = people(9), Barrier(3)

    def race(step):
        def run(_number):
            together.wait()
            try:
                step()
            finally:
                connection.close()

        with ThreadPoolExecutor(together.parties) as pool:
            list(pool.map(run, range(together.parties)))

    def move_on():
        for party in gather():
            seat(party)

    race(lambda: [actions.wait(user, rated=False) for user in everyone])
    race(lambda: [actions.note_presence(user.pk) for user in everyone])
    race(move_on)
    end_the_countdown()
    race(move_on)
    race(lambda: [actions.agree(user.pk) for user in everyone])
    race(lambda: (move_on(), actions.wait(everyone[0], rated=False), move_on()))
    assert Counter(Seat.objects.values_list("user", flat=True)) == {u.pk: 1 for u in everyone}
    assert set(Waiter.objects.values_list("status", flat=True)) == {"seated"}
