"""What a day's page shows to one visitor."""

from datetime import date

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.redirects import public_address
from accounts.standing import may_browse
from games.daily import days, queries
from games.daily.field import Field
from games.history.past import PastMatch
from games.models import DailyAttempt, DailyDeal, Match
from games.review.jobs import find_review, request_review
from games.review.summary import Summary

Context = dict[str, object]
WEEK = 7


def day_page(request: HttpRequest, day: date) -> Context:
    record = queries.record_of(request.user.pk)
    attempts = queries.attempts_of(request.user.pk, day)
    result, is_today = _result(attempts), day == record.today
    running = next((each for each in attempts if each.match.status == Match.Status.RUNNING), None)
    counted = bool(result and result.counts and not result.match.voided)
    context: Context = {
        "day": day,
        "is_today": is_today,
        "record": record,
        "running": running,
        "running_counts": day in record.unfinished,
        "result": result,
        "practice": _result(attempts[1:]) if result and result.counts else None,
        "was_called_off": is_today and bool(attempts) and not (result or running),
        "field": Field(queries.tally_of(day), result.heads if result else None, counted),
        "week": [(each, record.heads.get(each)) for each in _week_of(day, record.today)],
        "earlier": _earlier(day, record.today),
        **_countdown(record.today),
    }
    # Even scores hint at how dangerous the hand is, so they wait until it is played.
    if (result or not is_today) and day not in record.unfinished:
        context |= verdict(day, result) | {"shows_scores": True}
        if may_browse(request.user):
            context["board"] = queries.board_of(day, request.user)
    if counted:
        context["share"] = share_line(day, record, public_address(request, reverse("daily")))
    return context


def verdict_part(request: HttpRequest, day: date) -> Context:
    result = _result(queries.attempts_of(request.user.pk, day))
    return verdict(day, result) if result else {}


def verdict(day: date, result: DailyAttempt | None) -> Context:
    """What is worked out in the background, and may not be ready."""
    deal = DailyDeal.objects.filter(day=day).first()
    expert = deal.expert_heads if deal else None
    context: Context = {"day": day, "result": result, "expert": expert}
    if result is None:
        return context
    review = find_review(result.match, 0) or request_review(result.match, 0)
    return context | {
        "summary": Summary(PastMatch(result.match), review.findings) if review.result else None,
        "review_failed": review.failed,
        "is_pending": expert is None or review.due_at is not None,
    }


def share_line(day: date, record: queries.Record, link: str) -> str:
    """It names no card, row or turn."""
    heads, streak = record.heads[day], days.streak(record.heads, day)
    parts = [
        _("Nimmt daily deal %(day)s") % {"day": day.isoformat()},
        "🐂 " + ngettext("%(count)d head", "%(count)d heads", heads) % {"count": heads},
    ]
    if streak > 1:
        in_a_row = ngettext("%(counter)s day in a row", "%(counter)s days in a row", streak)
        parts.append("🔥 " + in_a_row % {"counter": streak})
    return " · ".join([*parts, link])


def _result(attempts: list[DailyAttempt]) -> DailyAttempt | None:
    return next((each for each in attempts if each.heads is not None), None)


def _week_of(day: date, today: date) -> list[date]:
    """Weeks are counted back from today, so that choosing a day does not shift the others."""
    last = today - (today - day).days // WEEK * WEEK * days.DAY
    week = (last - back * days.DAY for back in reversed(range(WEEK)))
    return [each for each in week if days.may_be_played(each)]


def _earlier(day: date, today: date) -> date | None:
    before = _week_of(day, today)[0] - days.DAY
    return before if days.may_be_played(before) else None


def _countdown(today: date) -> Context:
    changes_at = days.end_of(today)
    seconds = days.seconds_until(changes_at)
    return {
        "changes_at": changes_at,
        "seconds_left": seconds,
        "time_left": f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}",
    }
