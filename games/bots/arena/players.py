"""Who can sit in the arena: the levels, two yardsticks, and outside programs."""

import json
import os
import queue
import shlex
import signal
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, NamedTuple

from games.bots import levels, rules_of_thumb
from games.engine import EngineError, SeatMove, SeatView
from games.engine.errors import printable
from games.engine.record import MAX_BYTES, move_from_answer, parse_json, request_for
from games.engine.record.notation import Json

SEAT_KINDS = (*levels.LEVELS, "baseline", "novice")
OUTSIDE = "exec:"
STARTING_ALLOWANCE = 3  # The first answer may take this many times as long.

Player = Callable[[SeatView, int], SeatMove]


class ArenaError(Exception):
    """The run cannot go on; the text says why, in one line."""


def needs_kernel(kind: str) -> bool:
    return kind == "baseline" or levels.searches(kind)


def built_in(kind: str, think_ms: float | None) -> Player:
    if kind == "baseline":
        from games.bots.baseline import baseline_move

        return baseline_move
    if kind == "novice":
        return lambda view, seed: rules_of_thumb.novice_move(view)
    return lambda view, seed: levels.decide(kind, view, seed=seed, think_ms=think_ms)


class Line(NamedTuple):
    text: str
    is_answered: bool


class OutsideBot:
    """A program that plays by the bot protocol. It runs until `close`."""

    def __init__(self, title: str, kind: str, timeout: float) -> None:
        self.name = f"{title} ({printable(kind)})"
        self.timeout, self.next_timeout = timeout, timeout * STARTING_ALLOWANCE
        self.wants_results = False
        try:
            command = shlex.split(kind.removeprefix(OUTSIDE), posix=os.name == "posix")
            if not command:
                raise ValueError("no command follows exec:")
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise ArenaError(f"{self.name} cannot be started: {cause}.") from None
        # A thread does the talking, because a pipe can block for ever in either direction.
        self.lines: queue.SimpleQueue[Line | None] = queue.SimpleQueue()
        self.answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        pipes = self.process.stdin, self.process.stdout
        threading.Thread(target=self._converse, args=pipes, daemon=True).start()

    def __call__(self, view: SeatView, seed: int) -> SeatMove:
        request = json.dumps(request_for(view))
        self.lines.put(Line(request, is_answered=True))
        try:
            answer = self.answers.get(timeout=self.next_timeout)
            self.next_timeout = self.timeout
            if answer:
                return self._move(view, parse_json(answer))
            fault = self._how_it_ended()
        except queue.Empty:
            fault = f"did not answer within {self.next_timeout:g} s. Does it flush each line?"
        except EngineError as error:
            said = printable(answer[:80].decode(errors="replace").strip()) or "an empty line"
            fault = f"answered {said}, which is refused: {error}"
            if not answer.lstrip().startswith(b"{"):
                fault += " Print anything but answers to standard error."
        raise ArenaError(f"{self.name} {fault} The request was: {request}")

    def tell_result(self, result: Json) -> None:
        """Only if it has asked: any other bot would answer the line, or fail on it."""
        if self.wants_results:
            self.lines.put(Line(json.dumps(result), is_answered=False))

    def close(self, grace: float = 0.5) -> None:
        """Close its input; then end it, and whatever it started."""
        self.lines.put(None)
        try:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(grace)
        finally:
            if hasattr(os, "killpg"):
                with suppress(OSError):
                    os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
            self.process.wait()

    def _move(self, view: SeatView, answer: object) -> SeatMove:
        if isinstance(answer, dict) and answer.get("send_results") is True:
            self.wants_results = True
        return move_from_answer(view, answer)

    def _converse(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        with suppress(OSError), stdout, stdin:
            while line := self.lines.get():
                stdin.write(line.text.encode() + b"\n")
                stdin.flush()
                if line.is_answered:
                    self.answers.put(stdout.readline(MAX_BYTES + 1))
            stdin.close()
            # A closed pipe would make a bot that still prints fail, and hide its real fault.
            while stdout.read(MAX_BYTES):
                pass
        self.answers.put(b"")

    def _how_it_ended(self) -> str:
        try:
            return f"exited with status {self.process.wait(1)} instead of answering."
        except subprocess.TimeoutExpired:
            return "closed its input or output instead of answering."
