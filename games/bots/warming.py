"""Get the kernel ready: compile it once, keep it in a cache folder, and load it from there."""

import hashlib
import os
import subprocess
import sys
import threading
from importlib import import_module, metadata
from pathlib import Path

import platformdirs

from games import cache_folders

COMPILE_SECONDS = 600
SOURCE_ROOT = Path(__file__).parents[2]

_lock = threading.Lock()
_warm = threading.Event()
_compiling = threading.Event()


def is_warm() -> bool:
    return _warm.is_set()


def is_compiling() -> bool:
    """Whether `warm_up` would wait long, as it does once after installing."""
    return _compiling.is_set()


def default_cache() -> Path:
    """Where the commands keep the kernel: the same place as the site."""
    default = platformdirs.user_data_dir("nimmt", appauthor=False)
    data = Path(os.environ.get("NIMMT_DATA", "").strip() or default)
    return Path(os.environ.get("NIMMT_CACHE", "").strip() or data / "cache").expanduser() / "kernel"


def warm_up(cache_dir: Path | None = None) -> None:
    """Block until the kernel is ready. Later calls return at once."""
    with _lock:
        if is_warm():
            return
        folder = (cache_dir or default_cache()) / _fingerprint()
        usable = cache_folders.is_usable(folder) or _compile_in_child(folder)
        import_module("games.bots.kernel.cache").load(folder if usable else None)
        import_module("games.bots.search")
        _warm.set()


def _fingerprint() -> str:
    """Numba notices changes only in a cached function's own file, so key the cache by all.

    For another processor it would add files to the folder, which would then count as damaged.
    """
    from llvmlite import binding

    versions = [sys.version, metadata.version("numba"), metadata.version("llvmlite")]
    processor = [binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()]
    digest = hashlib.sha256(f"{versions} {processor} {SOURCE_ROOT}".encode())
    for source in sorted(Path(__file__).with_name("kernel").glob("*.py")):
        digest.update(source.read_bytes() + str(source.stat().st_mtime).encode())
    return digest.hexdigest()[:16]


def _compile_in_child(folder: Path) -> bool:
    """Whether that filled `folder`. Compiling here would hold the interpreter lock for seconds."""
    _compiling.set()
    try:
        subprocess.run(
            [sys.executable, "-m", "games.bots.kernel.cache", str(folder.absolute())],
            cwd=SOURCE_ROOT,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=COMPILE_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return False
    finally:
        _compiling.clear()
    return True
