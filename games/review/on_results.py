"""A player's own split on a table's results, pushed as soon as the review is made."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F
from django.template.loader import render_to_string

from games.bots.review.results import METHOD
from games.history.past import PastMatch, ended_matches
from games.live.topics import Drawing, Subscription, Topic, register
from games.models import Review
from games.review.summary import Summary

NO_REVIEW = (None, False)


def draw_split(slug: str, review: Review | None) -> str:
    context: dict[str, Any] = {"slug": slug, "waiting": review and review.due_at}
    if review and review.result:
        past = PastMatch(ended_matches().get(pk=review.match_id))
        context["summary"] = None if past.match.hides_cards else Summary(past, review.findings)
    return render_to_string("review/own_split.html", context).strip()


class OwnSplit(Topic):
    """The argument is a match's slug. A stamp is the review's id, and whether it has ended."""

    def stamps(self, subscriptions: Sequence[Subscription]) -> Sequence[object]:
        waiting = {each for each in subscriptions if not _has_ended(each.stamp)}
        reviews = Review.objects.filter(
            method=METHOD,
            match__slug__in={each.argument for each in waiting if _is_slug(each.argument)},
            match__players__seat=F("seat"),
            match__players__user__isnull=False,
        ).values_list("match__slug", "match__players__user", "pk", "due_at")
        found: dict[tuple[str, int | None], object] = {
            (slug, user_id): (pk, due_at is None) for slug, user_id, pk, due_at in reviews
        }
        return [
            found.get((each.argument, each.viewer.user_id), NO_REVIEW)
            if each in waiting
            else each.stamp
            for each in subscriptions
        ]

    def draw(self, subscription: Subscription, stamp: Any) -> Drawing:
        if not _is_slug(subscription.argument):
            return Drawing("")
        review = stamp[0] and Review.objects.filter(pk=stamp[0]).first()
        return Drawing(draw_split(subscription.argument, review))


def _is_slug(text: str) -> bool:
    return text.isascii() and text.isalnum()


def _has_ended(stamp: object) -> bool:
    return isinstance(stamp, tuple) and stamp[1]


register("review", OwnSplit())
