"""Lock-outs, a guest's matches, and mail that fails."""

import socketserver
import threading

import pytest
from django.test import Client

from accounts import recovery, second_factor, throttle
from accounts.models import User
from tests.accounts.test_passwords import NEW, app_code
from tests.support import tables
from tests.support.people import PASSWORD, client_of, log_in, text, who
from tests.support.server import free_port


def by_code(client, user, **more):
    fields = {"username": user.name, "code": recovery.new_recovery_code(user), "new_password": NEW}
    return client.post("/accounts/recover/", fields | more)


def by_link(client, user, **more):
    return client.post(client.get(recovery.password_link(user)).url, {"new_password": NEW, **more})


def guess_until_stopped(client, name="Ada"):
    return [log_in(client, name, "guess").status_code for _ in range(11)].index(429)


@pytest.mark.parametrize("way", [by_code, by_link])
@pytest.mark.parametrize("more", [{}, {"leave_guest": "on"}])
def test_a_guest_who_gets_back_in_keeps_their_matches_unless_they_say_no(ada, way, more):
    guest = tables.person("Gil", guest=True)
    tables.play_out(tables.match(guest, "easy", hands=[[11, 12], [31, 32]]))
    client = client_of(guest)
    way(client, ada, **more)
    assert (who(client), ada.played.count()) == (ada, 0 if more else 1)


@pytest.mark.parametrize("way", [by_code, by_link])
def test_a_classmates_guesses_bar_no_way_back_in_and_no_new_password(ada, way):
    assert guess_until_stopped(Client()) == 10
    wrong = {"username": "Ada", "code": "AAAAA", "new_password": NEW}
    statuses = [Client().post("/accounts/recover/", wrong).status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]
    first, second = Client(), Client()
    way(first, ada)
    log_in(second, "Ada", NEW)
    assert (who(first), who(second)) == (ada, ada)
    assert guess_until_stopped(Client()) == 10


def test_a_classmates_guesses_do_not_bar_the_owners_browser(ada, settings):
    settings.THROTTLE_SCALE = 0.1
    User.objects.create_user("Ben", password=PASSWORD)
    own, classmates = Client(), Client()
    for client, name in ((own, "Ada"), (classmates, "Ben")):
        log_in(client, name)
        client.post("/accounts/logout/")
    assert guess_until_stopped(classmates) == 1
    assert log_in(classmates, "Ada").status_code == 429
    request = Client().get("/accounts/login/").wsgi_request  # with no cookie
    for number in range(299):
        throttle.LOGIN.spend(request, f"Pupil {number}")
    assert log_in(Client(), "Ben").status_code == 429
    log_in(own, "Ada")
    assert who(own) == ada
    assert guess_until_stopped(own) == 1


def test_any_account_can_have_a_second_factor(ada):
    client = client_of(ada)
    assert "/accounts/second-factor/" in text(client.get("/accounts/settings/"))
    client.get("/accounts/second-factor/")
    client.post("/accounts/second-factor/", {"password": PASSWORD, "code": app_code(ada)})
    assert second_factor.is_on(ada)
    assert "/login/code/" in log_in(Client(), "Ada").url


class MailHandler(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            verb = line[:4].upper().decode()
            if verb == "DATA":
                self.wfile.write(b"354 go on\r\n")
                self.server.mails.append(b"".join(iter(self.rfile.readline, b".\r\n")))
            self.wfile.write(b"451 not now\r\n" if verb == self.server.refuses else b"250 ok\r\n")


@pytest.fixture
def mail_server(settings):
    with socketserver.TCPServer(("127.0.0.1", 0), MailHandler) as server:
        server.mails, server.refuses = [], ""
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        settings.MAIL_ENABLED = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        yield server
        server.shutdown()


@pytest.mark.parametrize("fault", ["down", "MAIL", "RCPT"])
def test_a_failed_mail_says_so_for_any_address_and_is_not_counted(
    client, ada, mail_server, settings, fault
):
    mail_server.refuses, port = fault, settings.EMAIL_PORT
    if fault == "down":
        settings.EMAIL_PORT = free_port()
    for address in [ada.email, "nobody@example.org"] * 4:
        response = client.post("/accounts/forgot/", {"email": address})
        assert (response.status_code, "on its way" in text(response)) == (503, False)
        assert "could not be sent" in text(response)
    mail_server.refuses, settings.EMAIL_PORT = "", port
    for address in (ada.email, "nobody@example.org"):
        assert "on its way" in text(client.post("/accounts/forgot/", {"email": address}))
    (mail,) = mail_server.mails
    assert b"/accounts/reset/" in mail
