"""Each way of installing, into an environment of its own, gives a site that works."""

import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.support.server import ROOT, Server

pytestmark = [pytest.mark.packaging, pytest.mark.timeout(1200)]
REAL_SETTINGS = {"DJANGO_SETTINGS_MODULE": "nimmt_site.settings", "NIMMT_CACHE": ""}


def run(*command, **options):
    result = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def clone(tmp_path):
    """A repository with what the working tree holds now, committed or not."""
    folder = tmp_path / "a clone"
    shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv", "__pycache__", ".*_cache")
    )
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    author = ["-c", "user.name=Test", "-c", "user.email=test@localhost"]
    run("git", *author, "commit", "--no-gpg-sign", "--no-verify", "-m", "All", cwd=folder)
    run("git", "clean", "-dfx", cwd=folder)
    return folder


def assert_serves(server):
    with server, httpx.Client(base_url=server.url, timeout=60) as browser:
        assert browser.get("/healthz").status_code == 200
        for path in ["/", "/rules/", "/accounts/signup/", "/admin/login/"]:
            page = browser.get(path).raise_for_status().text
            for static_file in re.findall(r'"(/static/[^"#]+)', page):
                browser.get(static_file).raise_for_status()
        assert "Play against bots" in browser.get("/").text
        too_much = browser.post("/", content="x" * 300_000, headers={"Accept-Language": "de"})
        assert '<html lang="de"' in too_much.text
        assert "256 kB" in too_much.text
        assert "The limit is" not in too_much.text
    assert "Traceback" not in server.log


def own_files(environment):
    packages = next(environment.glob("lib/*/site-packages"))
    return {path for name in ("nimmt_site", "games") for path in (packages / name).rglob("*")}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_site_works_without_the_checkout(tmp_path, clone, source):
    if source == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, clone)
        (package,) = tmp_path.glob("*.whl")
    else:
        package = f"git+{clone.as_uri()}"
    environment = tmp_path / "environment"
    run(sys.executable, "-m", "venv", environment)
    run(environment / "bin" / "pip", "install", "-c", ROOT / "constraints.txt", package)
    shutil.rmtree(clone)
    installed = own_files(environment)

    nimmt = environment / "bin" / "nimmt"
    assert_serves(Server(tmp_path / "data", program=[nimmt], **REAL_SETTINGS))
    assert own_files(environment) == installed
    assert run(nimmt, "arena", "hard", "easy", "--deals", "2", "--json", cwd=tmp_path)
    shutil.rmtree(environment)


def test_the_two_commands_work_in_a_fresh_clone(tmp_path, clone):
    server = Server(tmp_path / "data", **REAL_SETTINGS)
    server.command = [clone / "scripts" / "run", "--port", server.port]
    server.seconds_to_start = 900
    assert_serves(server)

    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PYTEST_", "DJANGO_", "DATABASE_URL"))
    }
    tests = ["tests/site/test_logs.py", "tests/site/test_pages_in_a_browser.py"]
    no_chromium = inherited | {"NIMMT_TEST_CHROMIUM": "no-such-browser"}
    output = run(clone / "scripts" / "test", *tests, env=no_chromium)
    assert "playwright install" in output
    assert "in tests/site/test_pages_in_a_browser.py" in output
    assert " passed" in output
    assert run("git", "status", "--porcelain", cwd=clone) == ""
    shutil.rmtree(clone)
