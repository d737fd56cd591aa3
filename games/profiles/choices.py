"""Whether a player's choices are improving, from the reviews of their latest matches."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from statistics import fmean, variance

from django.db.models import F, Q
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from games.board.charts import LineChart, Series
from games.bots.review import CauseKind, SeatReview
from games.bots.review.results import METHOD
from games.history.queries import history_of
from games.models import Review
from games.review.causes import THEMES, principle_url

LATEST_MATCHES = 100  # Among which reviews are looked for.
MOST_REVIEWS = 20
FEWEST_FOR_A_TREND = 4
LEAST_CHANGE = 0.05  # Heads a decision.
WITHOUT_PUZZLES = (CauseKind.COW, CauseKind.FLIP, CauseKind.DRAFT, CauseKind.TEAM)


@dataclass(frozen=True)
class Habit:
    """The commonest kind of mistake."""

    kind: CauseKind
    count: int
    mistakes: int

    @property
    def theme(self) -> str:
        return str(THEMES[self.kind])

    @property
    def principle_url(self) -> str:
        return principle_url(self.kind)

    @property
    def has_puzzles(self) -> bool:
        return self.kind not in WITHOUT_PUZZLES


@dataclass(frozen=True)
class Choices:
    reviews: list[tuple[datetime, SeatReview]]  # The oldest first.

    @cached_property
    def losses(self) -> list[float]:
        """For each match, the heads that a move of the player's own cost on average."""
        return [fmean(_costs(review)) / 10 for _when, review in self.reviews]

    @property
    def halves(self) -> tuple[list[float], list[float]]:
        middle = len(self.losses) // 2
        return self.losses[:middle], self.losses[middle:]

    @property
    def trend(self) -> str:
        if len(self.losses) < FEWEST_FOR_A_TREND:
            return _("A trend shows after four reviewed matches.")
        earlier, later = self.halves
        change = fmean(later) - fmean(earlier)
        noise = (variance(earlier) / len(earlier) + variance(later) / len(later)) ** 0.5
        if abs(change) <= max(LEAST_CHANGE, 2 * noise):
            return _("No clear change yet.")
        return _("Your choices are improving.") if change < 0 else _("Your choices have slipped.")

    @property
    def figures(self) -> str:
        if len(self.losses) < FEWEST_FOR_A_TREND:
            words = _("So far a move has cost you %(heads)s heads on average.")
            return words % {"heads": floatformat(fmean(self.losses), 2)}
        earlier, later = (floatformat(fmean(half), 2) for half in self.halves)
        words = _("Lately a move has cost you %(later)s heads on average, and before %(earlier)s.")
        return words % {"earlier": earlier, "later": later}

    @property
    def chart(self) -> LineChart | None:
        days = [when for when, _review in self.reviews]
        if len(days) < 2:
            return None
        title, marks = (
            _("Heads lost a move"),
            [(0, days[0]), (len(days) - 1, days[-1])],
        )
        series = Series(title, self.losses, strong=True)
        return LineChart(title, _("Match"), days, [series], marks, decimals=2)

    @cached_property
    def habit(self) -> Habit | None:
        kinds = Counter(
            decision.judgement.cause.kind
            for _when, review in self.reviews
            for decision in review.counted_decisions
            if decision.is_mistake and decision.judgement.cause
        )
        named = (Habit(kind, n, kinds.total()) for kind, n in kinds.most_common() if kind in THEMES)
        return next(named, None)


def _costs(review: SeatReview) -> list[int]:
    return [each.judgement.cost for each in review.counted_decisions if not each.covered]


def choices_of(user_id: int) -> Choices | None:
    latest = (
        Review.objects.filter(
            Q(match__embargoed=False, match__players__counts=True)
            | Q(match__daily_attempt__counts=True),
            match__in=list(history_of(user_id)[:LATEST_MATCHES]),
            match__players__user=user_id,
            match__players__seat=F("seat"),
            method=METHOD,
        )
        .exclude(result="")
        .annotate(ended_at=F("match__ended_at"))
        .order_by("-ended_at")[:MOST_REVIEWS]
    )
    found = [(review.ended_at, review.findings) for review in latest]
    reviews = [(when, review) for when, review in reversed(found) if _costs(review)]
    return Choices(reviews) if reviews else None
