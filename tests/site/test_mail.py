"""A real server mails a password link through a mail server that wants STARTTLS and a log-in."""

import base64
import socketserver
import ssl
import threading

import httpx
import pytest

from accounts.models import User
from tests.support.certificates import make_certificate
from tests.support.server import Server, shared_with_test


class MailServer(socketserver.ThreadingTCPServer):
    """`in_clear` and `in_tls` are the lines that it has heard."""

    daemon_threads = True

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), None)
        self.offers_tls, self.in_clear, self.in_tls = True, [], []
        self.use_certificate(folder)

    def use_certificate(self, folder):
        folder.mkdir()
        make_certificate(folder)
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.load_cert_chain(folder / "fullchain.pem", folder / "privkey.pem")

    def finish_request(self, client, _address):
        client.sendall(b"220 ready\r\n")
        if self.talk(client, self.in_clear, b"STARTTLS" if self.offers_tls else b"HELP"):
            with self.context.wrap_socket(client, server_side=True) as secured:
                self.talk(secured, self.in_tls, b"AUTH PLAIN")

    def talk(self, client, heard, offer):
        """Until the client leaves, or asks for TLS, which gives True."""
        answers = {b"EHLO": b"250-hello\r\n250 " + offer, b"AUTH": b"235 ok", b"QUIT": b"221 bye"}
        with client.makefile("rb") as lines:
            for line in lines:
                heard.append(line.strip())
                verb = line.split()[0].upper()
                if verb == b"STARTTLS":
                    client.sendall(b"220 go on\r\n")
                    return True
                if verb == b"DATA":
                    client.sendall(b"354 go on\r\n")
                    heard.extend(iter(lines.readline, b".\r\n"))
                client.sendall(answers.get(verb, b"250 ok") + b"\r\n")
        return False


@pytest.fixture
def mail(tmp_path):
    with MailServer(tmp_path / "trusted") as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_mail_goes_over_starttls_or_not_at_all(tmp_path, transactional_db, mail):
    User.objects.create_user("Ada", email="ada@example.org", password="six takes the row")
    settings = shared_with_test() | {
        "NIMMT_MAIL_URL": f"smtp://nimmt:p%2Fw@127.0.0.1:{mail.server_address[1]}",
        "NIMMT_MAIL_FROM": "nimmt@example.org",
        "SSL_CERT_FILE": tmp_path / "trusted" / "fullchain.pem",
    }
    with Server(tmp_path / "data", **settings) as site:

        def ask_for_a_link():
            with httpx.Client(base_url=site.url, timeout=60, follow_redirects=True) as browser:
                token = {"X-CSRFToken": browser.get("/accounts/forgot/").cookies["csrftoken"]}
                fields = {"email": "ada@example.org"}
                return browser.post("/accounts/forgot/", data=fields, headers=token)

        assert "on its way" in ask_for_a_link().text
        assert b"AUTH PLAIN " + base64.b64encode(b"\0nimmt\0p/w") in mail.in_tls
        assert b"/accounts/reset/" in b"".join(mail.in_tls)

        mail.in_tls.clear()
        mail.use_certificate(tmp_path / "unknown")
        assert ask_for_a_link().status_code == 503
        assert "CERTIFICATE_VERIFY_FAILED" in site.log
        mail.offers_tls = False
        assert ask_for_a_link().status_code == 503
        assert "STARTTLS extension not supported" in site.log
    assert mail.in_tls == []
    assert {line.split()[0].upper() for line in mail.in_clear} <= {b"EHLO", b"STARTTLS", b"QUIT"}
