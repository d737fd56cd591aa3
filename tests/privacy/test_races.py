"""Two changes to one account at the same moment. SQLite has one writer, and cannot race."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import pytest
from django.db import connection

from accounts.errors import Refusal
from accounts.guests import merge_guest
from accounts.models import Sanction, User
from games.moderation.actions import Case, act
from games.privacy.deletion import delete_own_account
from tests.support.server import wait_until
from tests.support.tables import match, now, person

pytestmark = pytest.mark.django_db(transaction=True)


def overtake(first, second):
    """`first` stops at its first table's lock, until `second` waits for a lock too."""
    has_table = Event()

    def stop_at_a_table(execute, sql, *rest):
        result = execute(sql, *rest)
        if "games_table" in sql and "FOR NO KEY UPDATE" in sql and not has_table.is_set():
            has_table.set()
            wait_until(somebody_waits, "the second to wait")
        return result

    def run_first():
        with connection.execute_wrapper(stop_at_a_table):
            first()

    def run_second():
        assert has_table.wait(60)
        with suppress(Refusal):
            second()

    def on_its_own_connection(work):
        try:
            work()
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        list(pool.map(on_its_own_connection, (run_first, run_second)))


def somebody_waits():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks"
            " WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return cursor.fetchone()


@pytest.fixture
def ban():
    root = User.objects.create_superuser("Root")
    return lambda user: lambda: act(root, "ban", Case(user), "Rude")


@pytest.mark.parametrize("ban_is_first", [True, False])
def test_an_account_is_banned_while_a_guest_logs_in_to_it(ban, ban_is_first):
    ada, gil, ben = person("Ada"), person("Gil", guest=True), person("Ben")
    codes = match(ben, gil, ada), match(ben, gil)
    steps = ban(ada), lambda: merge_guest(gil, ada)
    overtake(*steps if ban_is_first else steps[::-1])
    assert Sanction.objects.get().user == ada
    assert all(now(code).table.seat_of(ada.pk).covered for code in codes)


def test_a_guest_is_banned_while_they_log_in(ban):
    ada, gil = person("Ada"), person("Gil", guest=True)
    code = match(person("Ben"), gil)
    overtake(lambda: merge_guest(gil, ada), ban(gil))
    assert now(code).table.seat_of(ada.pk)
    assert not Sanction.objects.exists()


def test_a_guest_logs_in_from_two_tabs():
    ada, gil = person("Ada"), person("Gil", guest=True)
    code = match(person("Ben"), gil)
    overtake(*[lambda: merge_guest(gil, ada)] * 2)
    assert not now(code).table.seat_of(ada.pk).covered


@pytest.mark.parametrize("ban_is_first", [True, False])
def test_an_account_is_banned_while_it_is_deleted(ban, ban_is_first):
    ada = person("Ada")
    match(person("Ben"), ada)
    steps = ban(ada), lambda: delete_own_account(ada)
    overtake(*steps if ban_is_first else steps[::-1])
    assert not User.objects.filter(pk=ada.pk).exists()
    assert Sanction.objects.filter(user__deleted_at__isnull=False).exists() == ban_is_first
