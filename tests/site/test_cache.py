"""Whatever is in the cache folder may be damaged, and is then built again."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.conf import settings

from games import cache_folders
from games.bots import warming
from nimmt_site.data_folder import cached
from tests.support.server import ROOT, Server, migrated, run_nimmt

CONTENT = bytes(range(1, 256)) * 64


def zero_a_block(path):
    with path.open("r+b") as file:
        file.seek(path.stat().st_size // 2)
        file.write(bytes(4096))


def remove(path):
    shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


DAMAGE = {
    "missing": lambda path: None,
    "empty": lambda path: path.touch(),
    "zeroed": lambda path: path.write_bytes(bytes(len(CONTENT))),
    "not text": lambda path: path.write_bytes(b"\xff\xfe\x80"),
    "unreadable": lambda path: path.touch(mode=0),
    "a folder": lambda path: (path / "stray").mkdir(parents=True),
    "a dead link": lambda path: path.symlink_to(path.with_name("gone")),
}


def build(folder):
    (folder / "inner").mkdir()
    (folder / "inner" / "file").write_bytes(CONTENT)


def must_not_build(_folder):
    pytest.fail("It was built again.")


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize(
    "part", ["", "lock", "draft", "v1", "v1.checksum", "v1/inner", "v1/inner/file"]
)
def test_any_part_may_be_damaged_in_any_way(tmp_path, part, damage):
    folder = cached(tmp_path / "kind" / "v1", build)
    remove(folder.parent / part)
    DAMAGE[damage](folder.parent / part)
    for version in (folder, folder.with_name("v2")):
        assert (cached(version, build) / "inner" / "file").read_bytes() == CONTENT
        cached(version, must_not_build)


def test_those_who_start_together_build_once(tmp_path):
    folder, builds = tmp_path / "kind" / "v1", []
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: cached(folder, builds.append), range(4)))
    assert len(builds) == 1


def test_only_the_latest_versions_are_kept(tmp_path):
    for age in range(7):
        os.utime(cached(tmp_path / f"v{age}", build), (age, age))
    kept = {f"v{age}{suffix}" for age in range(2, 7) for suffix in ("", ".checksum")}
    assert {path.name for path in tmp_path.glob("v*")} == kept


@pytest.fixture
def cache(tmp_path, kernel):
    """A cache folder with a copy of the compiled kernel."""
    name = warming._fingerprint()
    cached(
        tmp_path / "cache" / "kernel" / name,
        lambda draft: shutil.copytree(
            settings.CACHE_DIR / "kernel" / name, draft, dirs_exist_ok=True
        ),
    )
    return tmp_path / "cache"


def test_a_start_mends_translations_and_static_files(tmp_path, cache):
    with Server(migrated(tmp_path / "data"), NIMMT_CACHE=cache) as server:
        server.stop()
        for pattern in ("locale/*/de/*/django.mo", "static/*/css/tokens.css.gz"):
            zero_a_block(*cache.glob(pattern))
        server.start()
        styles = httpx.get(f"{server.url}/static/css/tokens.css")
        rules = httpx.get(f"{server.url}/rules/", headers={"Accept-Language": "de"})
    assert styles.content == (ROOT / "static/css/tokens.css").read_bytes()
    assert "Hornochsen" in rules.text
    assert server.log.count("is damaged, and is built again") == 2


def test_a_kernel_with_a_zeroed_block_is_compiled_again(tmp_path, cache):
    """The one test that compiles it anew, and for haste without optimising."""
    for file in cache.glob("kernel/**/*.nbc"):
        zero_a_block(file)
    arena = ["arena", "hard", "easy", "--deals", "2"]
    result = run_nimmt(tmp_path, *arena, NIMMT_CACHE=cache, NUMBA_OPT=0)
    assert result.returncode == 0, result.stderr
    assert result.stderr.count("is damaged, and is built again") == 1
    assert cache_folders.is_usable(cache / "kernel" / warming._fingerprint())
