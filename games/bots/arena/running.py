"""Share a contest's deals among processes."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Generator
from contextlib import suppress
from multiprocessing.connection import Connection

from games.bots.arena.contest import Contest, GameResults
from games.bots.arena.players import ArenaError


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run(
    contest: Contest, deals: int, jobs: int | None = None
) -> Generator[GameResults, None, None]:
    """The results of each deal, in order. Closing the generator stops all that it started.

    Each process takes every `jobs`th deal, so that even a bot with a memory repeats its play.
    """
    jobs = min(jobs or core_count(), deals)
    if jobs == 1:
        with contest.seated() as players:
            yield from (contest.play(players, deal) for deal in range(deals))
        return
    contest.warm_up()  # Compile once, not in every process.
    context = multiprocessing.get_context("spawn")
    workers, pipes = [], []
    try:
        for job in range(jobs):
            receiver, sender = context.Pipe(duplex=False)
            worker = context.Process(target=_work, args=(contest, range(job, deals, jobs), sender))
            worker.start()
            sender.close()
            workers.append(worker)
            pipes.append(receiver)
        for deal in range(deals):
            yield _receive(pipes[deal % jobs])
        for worker in workers:
            worker.join()
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _receive(pipe: Connection) -> GameResults:
    try:
        message: GameResults | ArenaError = pipe.recv()
    except EOFError:
        raise ArenaError("One of the arena's processes stopped unexpectedly.") from None
    if isinstance(message, ArenaError):
        raise message
    return message


def exit_when_terminated() -> None:
    """Unwind instead of dying at once, so that no outside bot is left running."""
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))


def _work(contest: Contest, deals: range, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    exit_when_terminated()
    with suppress(BrokenPipeError):
        try:
            with contest.seated() as players:
                for deal in deals:
                    pipe.send(contest.play(players, deal))
        except ArenaError as error:
            pipe.send(error)
