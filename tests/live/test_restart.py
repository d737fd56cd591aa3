from tests.support import tables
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
