"""Fit a process to thousands of sockets that come and go."""

import ctypes
import gc
from contextlib import suppress


def tune_for_many_sockets() -> None:
    _collect_only_what_is_new()
    _give_freed_memory_back()
    _allow_many_open_files()


def _collect_only_what_is_new() -> None:
    # A full collection walks every object and stalls every table; what is loaded by now stays.
    gc.collect()
    gc.freeze()
    # Closed sockets are cycles in the oldest generation. Python collects that only once it has
    # grown by a quarter, so a low last threshold costs a busy process little.
    gc.set_threshold(10_000, 3, 1)


def _give_freed_memory_back() -> None:
    """glibc would keep what each thread frees for that thread."""
    with suppress(AttributeError, OSError, TypeError):  # Another C library.
        trim = ctypes.CDLL(None).malloc_trim

        def after_collection(phase: str, info: dict[str, int]) -> None:
            if phase == "stop" and info["generation"] > 0:
                trim(0)

        gc.callbacks.append(after_collection)


def _allow_many_open_files() -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
