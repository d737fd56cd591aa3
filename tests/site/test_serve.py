"""Starting and stopping `nimmt serve`."""

import re
import socket
from datetime import date
from types import SimpleNamespace

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import connect

from accounts.models import User
from nimmt_site import cli, network
from tests.support.server import Server, Worker, free_port, run_nimmt, shared_with_test, wait_until
from tests.support.tables import lobby, person


@pytest.fixture(scope="module")
def lan(tmp_path_factory):
    """A first start with --lan and metrics, kept on loopback."""
    data = tmp_path_factory.mktemp("lan") / "new folder"
    with Server(data, "--lan", "--host", "127.0.0.1", NIMMT_METRICS_PORT=free_port()) as server:
        yield server


def test_the_first_start_says_where_to_go_and_how_to_make_an_admin(lan):
    assert f"Nimmt is running at {lan.url}/" in lan.log
    assert f"Players join at {lan.url}/" in lan.log
    assert len(re.findall("^[█▀▄ ]{29}$", lan.log, re.MULTILINE)) == 15
    assert re.search("no admin yet.*NIMMT_DATA='.*new folder' .* createsuperuser", lan.log)


def test_metrics_are_on_their_own_port(lan):
    assert httpx.get(f"{lan.url}/metrics/").status_code == 404
    metrics = httpx.get(f"http://127.0.0.1:{lan.environment['NIMMT_METRICS_PORT']}/metrics").text
    assert 'nimmt_http_responses_total{status="404"} 1.0' in metrics


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["serve"], "Several processes need the same REDIS_URL"),
        (["worker"], "A worker needs REDIS_URL"),
        (["restore", "any.jsonl.gz"], "The site is running"),
    ],
)
def test_a_second_process_is_refused_with_the_reason(lan, arguments, reason):
    result = run_nimmt(lan.data, *arguments)
    assert result.returncode == 1
    assert reason in result.stderr


def test_a_port_in_use_is_named(lan, tmp_path, transactional_db):
    result = run_nimmt(tmp_path, "serve", "--port", lan.port, **shared_with_test())
    assert result.returncode == 1
    assert result.stderr.startswith(f"nimmt: Cannot listen on 127.0.0.1 port {lan.port}")


def test_a_start_purges_and_sigterm_tells_sockets_to_come_back(tmp_path, transactional_db):
    code = lobby(person("Ada"), listed=True)
    User.objects.create_user("Long gone", is_guest=True, last_seen=date(2020, 1, 1))
    with (
        Server(tmp_path, **shared_with_test()) as server,
        connect(f"{server.socket_url}/t/{code}/socket/") as connection,
    ):
        connection.recv()
        wait_until(lambda: not User.objects.filter(is_guest=True).exists(), "the purge")
        with socket.create_connection(("127.0.0.1", server.port)) as half_sent:
            half_sent.sendall(b"GET / HTTP/1.1\r\n")
            assert server.stop() == 0
        with pytest.raises(ConnectionClosedError) as closed:
            list(connection)
    assert closed.value.rcvd.code == 1012
    assert server.log.endswith("Stop it with Ctrl+C.\nNimmt has stopped.\n")


@pytest.mark.parametrize("setting", ["DATABASE_URL", "REDIS_URL"])
def test_a_service_that_is_not_there_is_named(tmp_path, setting):
    scheme = "redis" if setting == "REDIS_URL" else "postgres"
    with socket.socket() as closed_port:
        closed_port.bind(("127.0.0.1", 0))
        url = f"{scheme}://ada:hunter2@127.0.0.1:{closed_port.getsockname()[1]}/0"
        result = run_nimmt(tmp_path, "serve", **{setting: url})
    assert re.fullmatch(f"nimmt: .* in {setting} cannot be reached: .*\n", result.stderr)
    assert "hunter2" not in result.stderr


def test_a_damaged_database_is_named(tmp_path):
    (tmp_path / "nimmt.sqlite3").write_text("not a database" * 100)
    result = run_nimmt(tmp_path, "serve")
    assert re.fullmatch(r"nimmt: The database .*sqlite3 cannot be used: .*\n", result.stderr)


@pytest.mark.parametrize(
    "database", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)]
)
def test_processes_that_start_together_migrate_once(request, tmp_path, redis, database):
    settings = {"REDIS_URL": redis.url}
    if database == "postgres":
        settings["DATABASE_URL"] = request.getfixturevalue("postgres").url
    processes = [kind(tmp_path, **settings) for kind in (Server, Server, Worker)]
    for process in processes:
        request.addfinalizer(process.kill)
        process.launch()
    for process in processes:
        process.wait_until_ready()
    assert [httpx.get(f"{web.url}/healthz").status_code for web in processes[:2]] == [200, 200]
    without_redis = run_nimmt(tmp_path, "serve", **settings | {"REDIS_URL": ""})
    assert "need the same REDIS_URL" in without_redis.stderr
    assert [process.stop() for process in processes] == [0, 0, 0]
    assert not [process.log for process in processes if "Traceback" in process.log]


def test_the_lan_address_is_the_one_that_phones_can_reach(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "192.168.0.2",
        "eth1": "169.254.0.2",
        "wlan0": "10.0.0.2",
    }
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in addresses.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"eth0": SimpleNamespace(isup=False)})
    assert network.local_addresses() == ["10.0.0.2", "169.254.0.2", "172.17.0.1"]


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_every_listed_command_explains_itself(command, capsys):
    for arguments in ([command, "--help"], ["help", command]):
        with pytest.raises(SystemExit) as exit_:
            cli.main(arguments)
        assert exit_.value.code == 0
        assert f"usage: nimmt {command}" in capsys.readouterr().out


def test_a_mistyped_command_gets_a_suggestion(capsys):
    assert cli.main(["serv"]) == 1
    assert "Did you mean serve?" in capsys.readouterr().err
