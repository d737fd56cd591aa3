import re
import runpy
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from nimmt_site import data_folder
from nimmt_site.environment import NAMES, CannotRun
from tests.support.server import ROOT, run_nimmt


@pytest.fixture
def settings_from(monkeypatch):
    def read(**environment):
        monkeypatch.delenv("DATABASE_URL", raising=False)
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(str(ROOT / "nimmt_site" / "settings.py"))

    return read


def test_the_default_needs_no_other_server(settings_from):
    settings = settings_from()
    assert settings["DATABASES"]["default"]["NAME"].parent == settings["DATA_DIR"]
    assert stat.S_IMODE(settings["DATABASES"]["default"]["NAME"].stat().st_mode) == 0o600
    assert "redis" not in settings["CHANNEL_LAYERS"]["default"]["BACKEND"]
    assert not settings["DEBUG"]
    assert not settings["MAIL_ENABLED"]
    assert not settings["METRICS_PORT"]
    assert not settings["TRUSTED_PROXIES"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ada:hunter2@localhost/nimmt"),
        ("DATABASE_URL", "postgres://ada:hunter2@localhost:port/nimmt"),
        ("DATABASE_URL", "postgres://ada:hunter2@localhost"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("REDIS_URL", "localhost:6379"),
        ("NIMMT_ALLOWED_HOSTS", "*"),
        ("NIMMT_ALLOWED_HOSTS", "https://example.org"),
        ("NIMMT_BOT_PAUSE", "nan"),
        ("NIMMT_BOT_PAUSE", "-1"),
        ("NIMMT_BOT_THREADS", "0"),
        ("NIMMT_BOTS_IN_WEB", "maybe"),
        ("NIMMT_DATA", f"{ROOT}/manage.py/data"),
        ("NIMMT_LOG_LEVEL", "loud"),
        ("NIMMT_MAIL_URL", "mail.example.org"),
        ("NIMMT_MAIL_URL", "smtp://ada:hunter2@mail.example.org"),
        ("NIMMT_MAX_TABLES", "²"),
        ("NIMMT_METRICS_PORT", "70000"),
        ("NIMMT_PUBLIC_URL", "example.org"),
        ("NIMMT_PUBLIC_URL", "https://example.org/nimmt/"),
        ("NIMMT_SECRET_KEY", "hunter2"),
        ("NIMMT_THROTTLE_SCALE", "0"),
        ("NIMMT_TRUSTED_PROXIES", "nginx"),
    ],
)
def test_a_wrong_setting_is_named_and_its_password_is_not(settings_from, name, value):
    with pytest.raises(CannotRun, match=name) as refusal:
        settings_from(**{name: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("NIMMT_PUBLC_URL", "NIMMT_PUBLIC_URL"),
        ("NIMMT_ALLOWED_HOST", "NIMMT_ALLOWED_HOSTS"),
        ("NIMMT_DATABASE_URL", "DATABASE_URL"),
        ("NIMMT_DATA_DIR", "NIMMT_DATA"),
    ],
)
def test_a_misspelled_setting_is_not_ignored(settings_from, typed, meant):
    assert settings_from(NIMMT_PORT="tcp://10.0.0.1:80", NIMMT_TEST_REDIS_URL="any")
    with pytest.raises(CannotRun, match=f"no setting {typed}. Did you mean {meant}"):
        settings_from(**{typed: "any"})


@pytest.mark.parametrize("command", ["serve", "createsuperuser"])
def test_a_wrong_setting_stops_the_start_with_one_sentence(tmp_path, command):
    result = run_nimmt(tmp_path, command, NIMMT_DEBUG="perhaps")
    assert result.returncode == 1
    assert result.stderr == "nimmt: NIMMT_DEBUG must be on or off, not 'perhaps'.\n"


def test_settings_are_read_as_people_type_them(settings_from):
    settings = settings_from(
        NIMMT_PUBLIC_URL=" HTTPS://Nimmt.Example.org:443/\r",
        NIMMT_ALLOWED_HOSTS="A.example.org, b.example.org,",
        NIMMT_BOTS_IN_WEB="Off ",
        NIMMT_METRICS_HOST="",
    )
    assert settings["PUBLIC_URL"] == "https://nimmt.example.org"
    assert {"a.example.org", "b.example.org", "nimmt.example.org"} < {*settings["ALLOWED_HOSTS"]}
    assert settings["BOTS_IN_WEB"] is False
    assert settings["METRICS_HOST"] == "127.0.0.1"


def test_mail_is_set_up_from_one_address(settings_from):
    settings = settings_from(
        NIMMT_MAIL_URL="smtps://ada%40example.org:p%2Fw@mail.example.org",
        NIMMT_MAIL_FROM="ada@example.org",
    )
    assert settings["MAIL_ENABLED"]
    names = ["HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_SSL", "USE_TLS"]
    expected = ["mail.example.org", 465, "ada@example.org", "p/w", True, False]
    assert [settings[f"EMAIL_{name}"] for name in names] == expected


def test_a_site_on_https_passes_the_deployment_check(tmp_path):
    arguments = ["check", "--deploy", "--fail-level", "WARNING"]
    result = run_nimmt(tmp_path, *arguments, NIMMT_PUBLIC_URL="https://nimmt.example.org")
    assert result.returncode == 0, result.stderr


def test_starts_at_the_same_moment_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(data_folder.secret_key, [tmp_path] * 8))
    assert len(keys) == 1
    assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()} == {0o600}


@pytest.mark.parametrize("saved", ["{}", "{}\n", "\ufeff{}\r\n", " {} \n\n"], ids=ascii)
def test_an_editor_does_not_change_the_key(tmp_path, saved):
    key = "schlüssel-" * 5
    (tmp_path / "secret_key").write_bytes(saved.format(key).encode())
    assert data_folder.secret_key(tmp_path) == key


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_key_that_is_not_utf_8_is_refused(tmp_path, encoding):
    (tmp_path / "secret_key").write_text("schlüssel-" * 5, encoding=encoding)
    with pytest.raises(CannotRun, match="secret_key is not UTF-8 text"):
        data_folder.secret_key(tmp_path)


def test_every_setting_is_documented():
    source = "".join(path.read_text() for path in (ROOT / "nimmt_site").rglob("*.py"))
    names = set(re.findall(r'"(NIMMT_[A-Z_]+|[A-Z]+_URL)"', source))
    page = (ROOT / "docs" / "settings.md").read_text()
    assert names == set(NAMES) == set(re.findall(r"^\| `([A-Z_]+)`", page, re.MULTILINE))
