"""What players see while the site cannot store a move."""

import re
import resource
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

from django.db import connection
from playwright.sync_api import expect

from games.models import LoggedMove
from tests.support import tables
from tests.support.bad_networks import proxy_without_websockets
from tests.support.server import Server, shared_with_test
from tests.support.table_page import TablePage

RUNNING, STOPPED = re.compile(r"\d:\d\d"), "–:––"


FILL_POSTGRES = """
CREATE FUNCTION no_room() RETURNS trigger AS 'BEGIN RAISE disk_full; END' LANGUAGE plpgsql;
CREATE TRIGGER no_room BEFORE UPDATE ON games_table EXECUTE FUNCTION no_room();
CREATE TRIGGER no_room BEFORE UPDATE ON games_pulse EXECUTE FUNCTION no_room();
"""


@contextmanager
def full_disk(server):
    def limit_files(size):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with ExitStack() as undo:
        if connection.vendor == "sqlite":
            limit_files(1)
            undo.callback(limit_files, resource.RLIM_INFINITY)
        else:
            cursor = undo.enter_context(connection.cursor())
            for statement in FILL_POSTGRES.strip().splitlines():
                cursor.execute(statement)
            undo.callback(cursor.execute, "DROP FUNCTION no_room CASCADE")
        yield


def test_players_read_why_and_their_clocks_wait(tmp_path, transactional_db, visitor):
    users = tables.people(4)
    code = tables.match(*users, clock=300)
    with Server(tmp_path, **shared_with_test()) as site, proxy_without_websockets(site.port) as url:
        by_socket = TablePage.open(visitor(), site, code, users[0])
        proxy = SimpleNamespace(url=url)
        by_post = TablePage.open(visitor(phone=True), proxy, code, users[1], connection="polling")
        thinking = TablePage.open(visitor(), site, code, users[2])
        pages = [table.page for table in (by_socket, by_post, thinking)]

        with full_disk(site):
            for table in (by_socket, by_post):
                table.play(table.hand()[0])
            for page in pages:
                expect(page.locator("#offline")).to_contain_text("database is down or full")
                expect(page.locator("#clock")).to_have_text(STOPPED)

        for table in (by_socket, by_post):
            table.expect_asked("locked")
        for page in pages:
            expect(page.locator("#offline")).not_to_contain_text("database")
            expect(page.locator("#clock")).to_have_text(RUNNING)
    sources = LoggedMove.objects.order_by("sequence").values_list("source", flat=True)
    assert list(sources) == ["dealer", "person", "person"]
