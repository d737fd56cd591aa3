"""The data folder: the one place that an installed site writes to."""

import secrets
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock

from games import cache_folders
from nimmt_site import environment
from nimmt_site.environment import CannotRun

SECRET_KEY_FILE = "secret_key"
SHORTEST_SECRET_KEY = 50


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


def cached(folder: Path, build: Callable[[Path], None]) -> Path:
    """`folder`, filled by `build` if it is missing or damaged."""
    if not cache_folders.is_usable(folder):
        try:
            cache_folders.rebuild(folder, build)
        except OSError as error:
            raise CannotRun(
                f"The cache {folder.parent} cannot be written: {error.strerror}."
            ) from None
    return folder
