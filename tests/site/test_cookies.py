"""Sites on one host share the browser's cookies, as they share a client's jar here."""

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.server import Server, migrated, run_nimmt
from tests.support.tables import match, person, session_cookie


def play(browser, server):
    browser.get(server.url)
    headers = {"X-CSRFToken": browser.cookies["csrftoken"]}
    return browser.post(f"{server.url}/play/", headers=headers).headers["Location"]


def has_seat(browser, server, table):
    return "data-card=" in browser.get(server.url + table).text


def test_a_guest_keeps_their_seats_on_a_site_its_copy_and_its_neighbour(site, tmp_path):
    with httpx.Client(timeout=60) as browser, Server(migrated(tmp_path / "first")) as first:
        table = play(browser, first)
        seats = [(first, table), (site, play(browser, site))]

        run_nimmt(first.data, "backup", tmp_path / "backup.gz").check_returncode()
        run_nimmt(tmp_path / "copy", "restore", tmp_path / "backup.gz").check_returncode()
        with Server(tmp_path / "copy") as copy:
            assert has_seat(browser, copy, table)
            headers = {"X-CSRFToken": browser.cookies["csrftoken"]}
            browser.post(f"{copy.url}/accounts/logout/", headers=headers)
            assert not has_seat(browser, copy, table)
            seats.append((copy, play(browser, copy)))
            assert [has_seat(browser, *seat) for seat in seats] == [True] * 3


def test_the_cookies_of_release_1_0_still_work(site):
    ada = person("Ada")
    table = f"/t/{match(ada, 'easy')}/"
    old = {"sessionid": session_cookie(ada)[1], "csrftoken": "a" * 32, "django_language": "de"}
    with httpx.Client(cookies=old, headers={"X-CSRFToken": "a" * 32}) as browser:
        assert has_seat(browser, site, table)
        assert '<html lang="de"' in browser.get(site.url).text
        browser.post(f"{site.url}/accounts/logout/")
        assert not has_seat(browser, site, table)


@pytest.mark.parametrize("cookie", ["sessionid=ofanothersite", "sessionid_00000000_1=x; =; é"])
def test_the_cookie_of_another_site_is_left_alone(site, cookie):
    response = httpx.get(site.url, headers={"Cookie": cookie.encode()})
    assert response.status_code == 200
    assert "sessionid" not in response.headers.get("Set-Cookie", "")


def test_a_socket_takes_the_sites_own_cookie_before_a_plain_one(site):
    with httpx.Client() as browser:
        table = play(browser, site)
    cookies = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
    headers = {"Cookie": f"{cookies}; sessionid=ofanothersite"}
    with connect(f"{site.socket_url}{table}socket/", additional_headers=headers) as socket:
        assert "data-card=" in socket.recv(30)
