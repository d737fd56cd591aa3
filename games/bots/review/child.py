"""Make reviews in a process of low priority, so that they cannot hold up live play.

A thread would not do: much of the work holds the interpreter lock. The child reads a `Job` a
line. It answers each with lines of progress in per cent, and then one with the review.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from games.bots.review import SeatReview, review_seat
from games.bots.warming import SOURCE_ROOT, warm_up
from games.engine import MOVE_TYPES, Rules

NICENESS = 10


@dataclass(frozen=True, slots=True)
class Job:
    rules: Rules
    seats: int
    seat: int
    moves: Sequence[tuple[str, str]]  # Each move's kind, and its JSON.
    covered: frozenset[int]
    first_deal: int = 1


class ChildEnded(Exception):
    """The process stopped before it had finished the review."""


class Child:
    """The parent's end. The process ends when it is closed, or when its parent has gone."""

    def __init__(self, kernel_cache: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-m", "games.bots.review.child", str(kernel_cache.resolve())],
            cwd=SOURCE_ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def review(self, job: Job, on_progress: Callable[[int], None]) -> str:
        """Block until the review is made, and return its JSON."""
        jobs, answers = self._process.stdin, self._process.stdout
        assert jobs and answers
        with suppress(OSError, ValueError):  # A pipe is broken, or closed.
            jobs.write(msgspec.json.encode(job) + b"\n")
            jobs.flush()
            while (line := answers.readline()).endswith(b"\n"):
                if line.startswith(b"{"):
                    return line.decode().rstrip()
                on_progress(int(line))
        raise ChildEnded

    def close(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()


def review_for(job: Job, on_progress: Callable[[float], None] = lambda share: None) -> SeatReview:
    moves = [msgspec.json.decode(data, type=MOVE_TYPES[kind]) for kind, data in job.moves]
    return review_seat(
        job.rules,
        job.seats,
        moves,
        job.seat,
        covered=job.covered,
        first_deal=job.first_deal,
        on_progress=on_progress,
    )


def _serve(kernel_cache: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C reaches the child too: end quietly.
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.nice(NICENESS)
    warm_up(kernel_cache)
    for line in sys.stdin.buffer:
        job = msgspec.json.decode(line, type=Job)
        review = review_for(job, lambda share: print(int(100 * share), flush=True))
        print(msgspec.json.encode(review).decode(), flush=True)


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
