"""Makes the reviews that are asked for, one at a time, in a child process."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings

from games.bots.review.child import Child, Job
from games.bots.warming import is_warm
from games.models import Review
from games.review.jobs import claim_review, job_for, renew_claim, store_review
from games.runtime import database

SECONDS_BETWEEN_LOOKS = 0.5
SECONDS_BETWEEN_RENEWALS = 0.5
SECONDS_UNTIL_IDLE = 60  # Then the child ends, and gives its memory back.
SECONDS_UNTIL_STUCK = 120

_listener = ThreadPoolExecutor(1, "nimmt-review")


class Reviews:
    def __init__(self) -> None:
        self._child: Child | None = None
        self._progress = 0
        self._heard_at = 0.0

    async def look_for_work(self) -> None:
        # Until this process has the kernel, the child would compile it a second time.
        while is_warm() and (review := await database.write(claim_review)):
            try:
                await self._make(review)
            except BaseException:
                self.stop_child()  # The claim lapses, and the review is tried again.
                raise
        if self._child and self._silence > SECONDS_UNTIL_IDLE:
            await asyncio.get_running_loop().run_in_executor(_listener, self.stop_child)
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)

    def stop_child(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    async def _make(self, review: Review) -> None:
        job = await database.read(job_for, review)
        self._hear(0)
        work = asyncio.get_running_loop().run_in_executor(_listener, self._ask_child, job)
        try:
            while not (await asyncio.wait([work], timeout=SECONDS_BETWEEN_RENEWALS))[0]:
                if self._silence > SECONDS_UNTIL_STUCK:
                    raise TimeoutError("The review made no progress.")
                if not await database.write(renew_claim, review, self._progress):
                    return self.stop_child()
            await database.write(store_review, review, work.result())
        finally:
            work.cancel()

    def _ask_child(self, job: Job) -> str:
        child = self._child
        if not (child and child.alive):
            self.stop_child()
            child = self._child = Child(settings.CACHE_DIR / "kernel")
        return child.review(job, self._hear)

    def _hear(self, progress: int) -> None:
        self._progress, self._heard_at = progress, time.monotonic()

    @property
    def _silence(self) -> float:
        return time.monotonic() - self._heard_at
