"""Who carries out a form, decided in the database so that it holds across processes."""

from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Receipt
from accounts.repeats.answers import Answer
from accounts.repeats.submission import Submission

# After this long without an answer, the first request's process is taken to have died.
CLAIM = timedelta(seconds=30)


class Claimed(Exception):
    """An earlier copy is still being carried out."""


def answer_or_claim(
    request: HttpRequest, submission: Submission, arrived_at: datetime
) -> Answer | None:
    """The answer to an earlier copy. With None, carry it out, and then `keep` or `release`."""
    receipt = Receipt.objects.filter(key=submission.key, expires_at__gt=timezone.now()).first()
    if receipt and receipt.answer:
        answer = Answer.decrypted(receipt.answer, submission.cipher)
        overlapped = arrived_at < receipt.expires_at - submission.kept_for
        is_repeat = overlapped or submission.outlasts_answer or answer.changed_session
        if is_repeat and answer.is_for(request):
            return answer
    if (receipt is None or receipt.answer) and _claim(submission, receipt):
        return None
    raise Claimed


def keep(submission: Submission, answer: Answer) -> None:
    Receipt.objects.filter(key=submission.key).update(
        answer=answer.encrypted(submission.cipher),
        sender="" if submission.is_named else submission.browser,
        expires_at=timezone.now() + submission.kept_for,
    )


def release(submission: Submission) -> None:
    Receipt.objects.filter(key=submission.key, answer="").delete()


def forget_old_receipts() -> None:
    Receipt.objects.filter(expires_at__lte=timezone.now()).delete()


def _claim(submission: Submission, seen: Receipt | None) -> bool:
    now = timezone.now()
    outdated = Q(answer=seen.answer) if seen else Q(expires_at__lte=now)
    # Block, unblock and block again are three deeds, even with one token.
    earlier_forms = Q(sender=submission.browser) & ~Q(key=submission.key)
    try:
        with transaction.atomic():
            Receipt.objects.filter(Q(outdated, key=submission.key) | earlier_forms).delete()
            Receipt.objects.create(key=submission.key, expires_at=now + CLAIM)
    except IntegrityError:
        return False
    return True
