"""One commit for all the moves that are waiting. On SQLite, a commit waits for the disk."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple

from django.db import transaction

from accounts.errors import Refusal

# Requests wait for the same lock, so a commit must not take long.
MOST_AT_ONCE = 16

Work = Callable[[], Any]


class Job(NamedTuple):
    code: str
    work: Work
    outcome: Future[Any]


class SharedCommits:
    """Any thread may `add`; one thread calls `commit_next`, once for each job added."""

    def __init__(self, run: Callable[[Work], Any]) -> None:
        self._run = run
        self._waiting: deque[Job] = deque()

    def add(self, code: str, work: Work) -> Future[Any]:
        """`work` is one action on the table `code`. Its outcome is known only after the commit."""
        job = Job(code, work, Future())
        self._waiting.append(job)
        return job.outcome

    def commit_next(self) -> None:
        jobs = self._take()
        if len(jobs) < 2 or not self._commit_together(jobs):
            for job in jobs:
                try:
                    job.outcome.set_result(self._run(job.work))
                except Exception as error:
                    job.outcome.set_exception(error)

    def _take(self) -> list[Job]:
        """A table's second job waits, since what the first did is not cached until its commit."""
        jobs: dict[str, Job] = {}
        while self._waiting and self._waiting[0].code not in jobs and len(jobs) < MOST_AT_ONCE:
            job = self._waiting.popleft()
            if job.outcome.set_running_or_notify_cancel():
                jobs[job.code] = job
        return list(jobs.values())

    def _commit_together(self, jobs: list[Job]) -> bool:
        """False if anything failed: then all is undone, and the one to blame must fail alone."""
        try:
            results = self._run(transaction.atomic(lambda: [_attempt(job.work) for job in jobs]))
        except Exception:
            return False
        for job, result in zip(jobs, results, strict=True):
            if isinstance(result, Refusal):
                job.outcome.set_exception(result)
            else:
                job.outcome.set_result(result)
        return True


def _attempt(work: Work) -> Any:
    """An action is atomic by itself, so one that refuses leaves nothing behind."""
    try:
        return work()
    except Refusal as refusal:
        return refusal
