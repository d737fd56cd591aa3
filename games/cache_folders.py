"""What is built once and kept in the cache. A folder is used only while it matches its checksum.

Numba hands its files to LLVM unread, and browsers keep a static file for good, so damage must be
found before anything reads them.
"""

import hashlib
import logging
import os
import shutil
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from filelock import FileLock

logger = logging.getLogger("nimmt.cache")

KEPT_VERSIONS = 5
KEPT_SECONDS = 24 * 60 * 60


def digest_of(files: Mapping[str, Path]) -> str:
    digest = hashlib.sha256()
    for name, path in sorted(files.items()):
        digest.update(os.fsencode(name) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]


def is_usable(folder: Path) -> bool:
    """Whether `folder` is as it was built. The log says so if it is there, but damaged."""
    usable = _is_whole(folder)
    if not usable and os.path.lexists(folder):
        logger.warning("The cache %s is damaged, and is built again.", folder)
    return usable


def rebuild(folder: Path, build: Callable[[Path], None]) -> None:
    """Have `build` fill `folder`, which is one version among its siblings. Raises `OSError`."""
    kind = folder.parent
    lock, draft = kind / "lock", kind / "draft"
    _remove_if_unfit(kind, Path.is_dir)
    for missing in [path for path in folder.parents if not path.exists()][::-1]:
        missing.mkdir(mode=0o700, exist_ok=True)  # One of them may be the data folder.
    _remove_if_unfit(lock, Path.is_file)
    with FileLock(lock):  # Processes that start together build once.
        if _is_whole(folder):
            return
        _remove(draft)
        draft.mkdir()
        build(draft)
        _remove(folder)
        _remove(_checksum_file(folder))
        _checksum_file(folder).write_bytes(_checksum(draft))
        draft.rename(folder)
        _remove_old_versions(kind)


def _is_whole(folder: Path) -> bool:
    try:
        return folder.is_dir() and _checksum_file(folder).read_bytes() == _checksum(folder)
    except OSError:
        return False


def _checksum_file(folder: Path) -> Path:
    """Beside the folder, since all that is in it may be served."""
    return folder.with_suffix(".checksum")


def _checksum(folder: Path) -> bytes:
    files = (path for path in folder.rglob("*") if not path.is_dir())
    return digest_of({path.relative_to(folder).as_posix(): path for path in files}).encode()


def _remove_old_versions(kind: Path) -> None:
    """Processes of the previous release may still be reading theirs."""
    built_at = {path: path.stat().st_mtime for path in kind.iterdir() if path.is_dir()}
    for old in sorted(built_at, key=built_at.__getitem__)[:-KEPT_VERSIONS]:
        if time.time() - built_at[old] > KEPT_SECONDS:
            shutil.rmtree(old, ignore_errors=True)
            _remove(_checksum_file(old))


def _remove_if_unfit(path: Path, is_right_kind: Callable[[Path], bool]) -> None:
    if os.path.lexists(path) and not (is_right_kind(path) and os.access(path, os.R_OK | os.W_OK)):
        _remove(path)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
