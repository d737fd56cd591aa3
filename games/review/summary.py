"""The top of a review: whose fault it was, its charts, and the way to each deal."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from accounts.errors import Refusal
from games.board.charts import Bar, BarChart, LineChart, Series
from games.bots.review import DealReview, ReviewedDecision, SeatReview, Split
from games.bots.review.results import luck_is_fair
from games.history.past import PastMatch
from games.history.results import MOST_DEALS_BY_TURN, deal_name
from games.review.entries import MARKS, Entry, mark_of, review_url
from games.review.parts import figures_of, parts_of

# In tenths of a head. Choices add up with the deals, and luck with their square root.
COSTLY_CHOICES = 25
NOTABLE_LUCK = 30

COUNTED = {
    "best": ngettext_lazy("best move", "best moves"),
    "good": ngettext_lazy("good move", "good moves"),
    "inaccuracy": ngettext_lazy("inaccuracy", "inaccuracies"),
    "blunder": ngettext_lazy("blunder", "blunders"),
    "covered": ngettext_lazy("move made by a bot", "moves made by a bot"),
}


class DealTab(NamedTuple):
    """The way to a deal: to its worst mistake, or else its first decision."""

    number: str
    label: str
    title: str
    url: str
    mark: str
    sign: str


@dataclass(frozen=True)
class Summary:
    past: PastMatch
    review: SeatReview

    @cached_property
    def marks(self) -> Counter[str]:
        """Of the decisions that count: every figure leaves a practice deal out."""
        return Counter(map(mark_of, self.review.counted_decisions))

    def decision_at(self, step: int | None) -> ReviewedDecision | None:
        """The decision asked for, or else the one most worth a look."""
        if step is None:
            first = chain(self.review.counted_decisions, self.review.decisions)
            return _worst(self.review.counted_decisions) or next(first, None)
        for decision in self.review.decisions:
            if decision.step == step:
                return decision
        raise Refusal(_("This review has no such decision. Reload it and choose again."), 404)

    @cached_property
    def mistakes(self) -> list[Entry]:
        """The costliest first."""
        mistakes = (each for each in self.review.counted_decisions if each.is_mistake)
        ranked = sorted(mistakes, key=lambda decision: -decision.judgement.cost)
        return [Entry(self.past, self.review.seat, decision) for decision in ranked]

    @property
    def tells_luck(self) -> bool:
        return luck_is_fair(self.past.rules)

    @property
    def figures(self) -> list[tuple[str, str]]:
        return figures_of(self.split, self.past)

    @cached_property
    def split(self) -> Split:
        return self.review.split

    @cached_property
    def deals_reviewed(self) -> int:
        return sum(bool(deal.turns) for deal in self.review.counted_deals)

    @property
    def hands_unknown(self) -> bool:
        return not all(deal.hand_known for deal in self.review.deals)

    @property
    def has_team_mates(self) -> bool:
        return bool(self.past.final.team) and len(self.past.deciders) > 1

    @property
    def headline(self) -> str:
        split, deals, marks = self.split, self.deals_reviewed, self.marks
        if 2 * marks["covered"] > marks.total():
            return _("A bot made most of these moves")
        if not self.tells_luck:
            if split.choices >= COSTLY_CHOICES * deals:
                return _("The choices cost heads")
            return _("A few slips") if 2 * marks["blunder"] > deals else _("Well played")
        notable = abs(split.luck) >= NOTABLE_LUCK * math.sqrt(deals)
        lucky, unlucky = notable and split.luck < 0, notable and split.luck > 0
        if split.choices >= COSTLY_CHOICES * deals:
            if unlucky and split.luck > split.choices:
                return _("Mostly bad luck, but also the choices")
            if unlucky:
                return _("Mostly the choices, but also bad luck")
            if lucky:
                return _("Good luck softened costly choices")
            return _("It was the choices, not the luck")
        if 2 * marks["blunder"] > deals:
            if unlucky:
                return _("Mostly bad luck, and a few slips")
            return _("Good luck, and a few slips") if lucky else _("Ordinary luck, and a few slips")
        if unlucky:
            return _("Well played, but out of luck")
        return _("Well played, and in luck") if lucky else _("Well played, with ordinary luck")

    @property
    def bars(self) -> BarChart:
        bars = [
            Bar(name, n / 10, note, colour)
            for name, n, note, colour in parts_of(self.split, self.past)
        ]
        return BarChart(_("Where the heads came from"), bars, signed=True)

    @property
    def total(self) -> str:
        return str(self.split.heads).replace("-", "\N{MINUS SIGN}")

    @property
    def counts(self) -> list[tuple[str, str, int]]:
        """Each verdict's key and name, and how many moves got it."""
        found = self.marks
        return [
            (mark, name % found[mark], found[mark])
            for mark, name in COUNTED.items()
            if found[mark] or mark != "covered"
        ]

    @property
    def chart(self) -> LineChart:
        steps, marks, choices, luck = [_("Start")], [], [0], [0]
        for deal in (deal for deal in self.review.counted_deals if deal.turns):
            name = deal_name(self.past, deal.number)
            end = choices[-1] + deal.split.choices, luck[-1] + deal.split.luck
            if self.deals_reviewed > MOST_DEALS_BY_TURN:
                marks.append((len(steps), name))
                points = [(name, deal.split)]
            else:
                points = list(_turn_by_turn(name, deal))
                if self.deals_reviewed > 1:
                    marks.append((len(steps) - 1, name))
                else:
                    first = len(steps) + bool(deal.draft)
                    marks += enumerate((str(turn.number) for turn in deal.turns), first)
            for step, split in points:
                steps.append(step)
                choices.append(choices[-1] + split.choices)
                luck.append(luck[-1] + split.luck)
            choices[-1], luck[-1] = end  # With what only a whole deal has.
        series = [
            Series(_("Choices"), [tenths / 10 for tenths in choices], strong=True),
            Series(_("Luck"), [tenths / 10 for tenths in luck]),
        ]
        title = _("Heads from choices and from luck")
        if not self.tells_luck:
            title, series = _("Heads from choices"), series[:1]
        return LineChart(title, _("After"), steps, series, marks, decimals=1)

    @property
    def tabs(self) -> list[DealTab]:
        tabs, address = [], review_url(self.past.match, self.review.seat)
        for deal in self.review.deals:
            if decisions := deal.decisions:
                worst = _worst(decisions)
                mark = worst.judgement.verdict if worst else "good"
                name = deal_name(self.past, deal.number)
                label = name if deal.practice else str(self.past.rules.counted_deal(deal.number))
                title = f"{name}: {MARKS[mark][0]}" if worst else name
                url = f"{address}&move={(worst or decisions[0]).step}"
                tabs.append(DealTab(str(deal.number), label, title, url, mark, MARKS[mark][1]))
        return tabs


def _turn_by_turn(name: str, deal: DealReview) -> Iterator[tuple[str, Split]]:
    if deal.draft:
        drafting = deal.split.choices - sum(turn.split.choices for turn in deal.turns)
        yield _("%(deal)s, the draft") % {"deal": name}, Split(choices=drafting)
    for turn in deal.turns:
        yield _("%(deal)s, turn %(number)d") % {"deal": name, "number": turn.number}, turn.split


def _worst(decisions: Iterable[ReviewedDecision]) -> ReviewedDecision | None:
    mistakes = (decision for decision in decisions if decision.is_mistake)
    return max(mistakes, key=lambda decision: decision.judgement.cost, default=None)
