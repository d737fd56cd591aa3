"""Two halves: a form can be read only inside the limits on its size and encoding, and its
answer is whole only outside the middleware that sets cookies.
"""

import logging
from collections.abc import Callable

from django.db import Error as DatabaseTrouble
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.repeats import receipts
from accounts.repeats.answers import Answer
from accounts.repeats.submission import Submission

logger = logging.getLogger(__name__)

_CLAIMED = "nimmt.claimed_submission"
# In the ASGI scope. A copy that came before the first was answered is a repeat, whenever its turn.
ARRIVED_AT = "nimmt.arrived_at"


class AskAgain(HttpResponse):
    """A repeat waits without a thread: the site's handler puts it in the queue again."""

    def __init__(self) -> None:
        super().__init__(status=409, headers={"Retry-After": "1"})


def changed_nothing(request: HttpRequest) -> None:
    """For a refusal with status 200: the same form may be tried again."""
    if submission := request.META.pop(_CLAIMED, None):
        receipts.release(submission)


class AnswerRepeatsMiddleware:
    """Runs before the CSRF check, which a repeat fails if the first one logged someone in."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if submission := Submission.of(request):
            arrived_at = getattr(request, "scope", {}).get(ARRIVED_AT) or timezone.now()
            try:
                if answer := receipts.answer_or_claim(request, submission, arrived_at):
                    return answer.response()
            except receipts.Claimed:
                return AskAgain()
            request.META[_CLAIMED] = submission
        return self.get_response(request)


class KeepAnswersMiddleware(MiddlewareMixin):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if submission := request.META.pop(_CLAIMED, None):
            try:
                if isinstance(response, HttpResponse) and response.status_code < 400:
                    receipts.keep(submission, Answer.of(request, response))
                else:
                    receipts.release(submission)
            except DatabaseTrouble as error:
                # What was done is done, and its sender must hear so.
                logger.warning("The answer to a form could not be kept: %s", error)
        return response
