"""deploy/nginx.conf as it is shipped, with only its ports, name and certificate filled in."""

import json
from random import Random

import httpx
import pytest
from websockets.sync.client import connect

from games.engine import Pick
from tests.support.certificates import make_certificate
from tests.support.server import ROOT, Process, Server, free_port, shared_with_test
from tests.support.services import find_program
from tests.support.tables import now

pytestmark = pytest.mark.nginx


def nginx(folder, site_port, https_port):
    site = (ROOT / "deploy" / "nginx.conf").read_text()
    for shipped, here in {
        "127.0.0.1:8000": f"127.0.0.1:{site_port}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{https_port}",
        "/etc/letsencrypt/live/nimmt.example.org": str(folder),
    }.items():
        assert shipped in site
        site = site.replace(shipped, here)
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}\n"
        f"http {{ access_log off; {scratch}\n{site}\n}}"
    )
    command = [find_program("nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf"]
    return Process(command, "event method")


def play_seat_one(socket, code):
    """Move over the socket whenever it brings news and the seat is awaited."""
    random, answered = Random(1), None
    while True:
        assert '"type": "refused"' not in socket.recv(60)
        table = now(code)
        if not table.table.is_running:
            return
        if 0 in table.state.awaited and table.decision != answered:
            move, answered = random.choice(table.view(0).choices()), table.decision
            fields = {"card": move.card} if isinstance(move, Pick) else {"row": move.row + 1}
            message = {"type": "move", "decision": str(answered), "move": move.kind}
            socket.send(json.dumps(message | fields))


def test_a_match_is_played_through_https_and_a_secure_socket(tmp_path, transactional_db):
    port = free_port()
    url = f"https://127.0.0.1:{port}"
    trust = make_certificate(tmp_path)
    with (
        Server(tmp_path / "data", NIMMT_PUBLIC_URL=url, **shared_with_test()) as server,
        nginx(tmp_path, server.port, port),
        httpx.Client(base_url=url, verify=trust, headers={"Origin": url}, timeout=60) as browser,
    ):
        assert "max-age" in browser.get("/").headers["Strict-Transport-Security"]
        started = browser.post("/play/", headers={"X-CSRFToken": browser.cookies["csrftoken"]})
        assert [cookie.secure for cookie in browser.cookies.jar] == [True, True]
        code = started.headers["Location"].split("/")[2]
        with connect(
            f"wss://127.0.0.1:{port}/t/{code}/socket/",
            ssl=trust,
            origin=url,
            additional_headers={"Cookie": "; ".join(map("=".join, browser.cookies.items()))},
        ) as socket:
            play_seat_one(socket, code)
        assert now(code).table.status == "finished"
        too_large = browser.post("/matches/uploads/", files={"file": b"x" * 4_000_000})
        assert "the limit is 1 MiB" in too_large.text
    assert server.log.endswith("Stop it with Ctrl+C.\nNimmt has stopped.\n")


def test_a_password_link_stays_out_of_the_log_while_the_site_is_down(tmp_path):
    port, trust = free_port(), make_certificate(tmp_path)
    with nginx(tmp_path, free_port(), port) as proxy:
        link = f"https://127.0.0.1:{port}/accounts/reset/MQ/the-token/"
        assert httpx.get(link, verify=trust).status_code == 502
    assert "the-token" not in proxy.log
