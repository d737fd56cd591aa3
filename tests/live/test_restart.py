import time

from tests.support import tables
from tests.support.bad_networks import Line
from tests.support.table_page import TablePage


def test_a_restart_is_not_blamed_on_a_proxy(site, visitor):
    ada, ben = tables.people(2)
    table = TablePage.open(visitor(), site, tables.match(ada, ben), ada)
    sockets = []
    table.page.on("websocket", lambda socket: sockets.append(socket))
    already_logged = len(site.log)
    site.stop()
    while len(sockets) < 3:
        table.page.wait_for_timeout(50)
    table.expect_connection("offline")
    site.start()
    table.expect_connection("live")
    assert "proxy" not in site.log[already_logged:]


def test_a_page_whose_socket_closes_tries_another_before_it_polls(site, visitor):
    ada, ben = tables.people(2)
    page, polls = visitor(), []
    line = Line(page)
    table = TablePage.open(page, site, tables.match(ada, ben), ada)
    page.clock.install()
    page.clock.pause_at(time.time() + 1)
    page.on("request", lambda request: "/frame/" in request.url and polls.append(request))
    line.sockets[0].close(code=1012)
    table.expect_connection("connecting")
    page.clock.run_for(1000)
    table.expect_connection("live")
    assert (len(line.sockets), polls) == (2, [])


def test_a_busy_site_is_not_polled_until_it_said(site, visitor):
    ada, ben = tables.people(2)
    page, polls = visitor(), []

    def busy(route):
        polls.append(route.request)
        route.fulfill(status=503, headers={"Retry-After": "600"})

    page.route_web_socket("**/socket/**", lambda socket: socket.close())
    page.route("**/frame/**", busy)
    page.clock.install()
    table = TablePage.open(page, site, tables.match(ada, ben), ada, connection="offline")
    for _minute in range(5):
        page.clock.run_for(60_000)
    assert len(polls) == 1
    page.unroute("**/frame/**")
    page.clock.fast_forward(1_200_000)
    table.expect_connection("polling")
