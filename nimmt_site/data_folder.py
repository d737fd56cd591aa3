"""The data folder: the one place that an installed site writes to."""

import hashlib
import secrets
import shutil
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import platformdirs
from filelock import FileLock

from nimmt_site import environment
from nimmt_site.environment import CannotRun

SECRET_KEY_FILE = "secret_key"
SHORTEST_SECRET_KEY = 50
KEPT_VERSIONS = 5
KEPT_SECONDS = 24 * 60 * 60


def prepare() -> Path:
    return _writable("NIMMT_DATA", platformdirs.user_data_dir("nimmt", appauthor=False))


def prepare_cache(data: Path) -> Path:
    return _writable("NIMMT_CACHE", str(data / "cache"))


def _writable(setting: str, default: str) -> Path:
    folder = Path(environment.text(setting, default)).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise CannotRun(
            f"{setting} must be a folder that can be written, but {folder} is not: "
            f"{error.strerror}."
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    source = "NIMMT_SECRET_KEY"
    key = environment.text(source)
    if not key:
        path = folder / SECRET_KEY_FILE
        source = f"The key in {path}"
        try:
            if not path.exists():
                _generate(path)
            key = path.read_text(encoding="utf-8-sig").strip()
        except UnicodeDecodeError:
            raise CannotRun(f"{source} is not UTF-8 text. Save it again as UTF-8.") from None
        except OSError as error:
            raise CannotRun(f"{source} cannot be used: {error.strerror}.") from None
    if len(key) < SHORTEST_SECRET_KEY:
        raise CannotRun(f"{source} must have at least {SHORTEST_SECRET_KEY} random characters.")
    return key


def replace_secret_key(folder: Path, key: str) -> None:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=folder, delete=False) as draft:
        draft.write(f"{key}\n")
    Path(draft.name).replace(folder / SECRET_KEY_FILE)


def _generate(path: Path) -> None:
    with FileLock(f"{path}.lock", mode=0o600):  # Processes that start together agree on one key.
        if not path.exists():
            replace_secret_key(path.parent, secrets.token_urlsafe(50))


def cached(kind: Path, digest: str, build: Callable[[Path], None]) -> Path:
    """The folder `kind/digest`, filled by `build` once. It appears whole or not at all."""
    folder = kind / digest
    if folder.is_dir():
        return folder
    try:
        kind.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kind.parent) as scratch:
            draft = Path(scratch, digest)
            draft.mkdir()
            build(draft)
            draft.rename(folder)
        # Processes of the previous release may still be reading theirs.
        for old in sorted(kind.iterdir(), key=lambda path: path.stat().st_mtime)[:-KEPT_VERSIONS]:
            if time.time() - old.stat().st_mtime > KEPT_SECONDS:
                shutil.rmtree(old, ignore_errors=True)
    except OSError as error:
        if not folder.is_dir():
            raise CannotRun(f"The cache {kind} cannot be written: {error.strerror}.") from None
    return folder


def digest_of(files: Mapping[str, Path]) -> str:
    digest = hashlib.sha256()
    for name, path in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]
