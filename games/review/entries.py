"""A review's decisions, as its lists and headings show them."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.board.reasons import decimal
from games.bots.review import DealReview, ReviewedDecision
from games.history.past import PastMatch
from games.history.results import deal_name
from games.models import Match
from games.review.parts import figures_of

MARKS = {
    "best": (pgettext_lazy("verdict on a move", "Best move"), "✓"),
    "good": (pgettext_lazy("verdict on a move", "Good move"), ""),
    "inaccuracy": (gettext_lazy("Inaccuracy"), "?!"),
    "blunder": (gettext_lazy("Blunder"), "??"),
    "covered": (gettext_lazy("Made by a bot"), ""),
}


def review_url(match: Match, seat: int, decision: ReviewedDecision | None = None) -> str:
    query = {"seat": seat + 1} | ({"move": decision.step} if decision else {})
    return f"{reverse('match_review', args=[match.slug])}?{urlencode(query)}"


def mark_of(decision: ReviewedDecision) -> str:
    return "covered" if decision.covered else decision.judgement.verdict


@dataclass(frozen=True)
class Entry:
    """A decision as a list or a heading shows it."""

    past: PastMatch
    seat: int
    decision: ReviewedDecision

    @property
    def url(self) -> str:
        return review_url(self.past.match, self.seat, self.decision)

    @property
    def question_url(self) -> str:
        return f"{self.url}&ask=1"

    @property
    def mark(self) -> str:
        return mark_of(self.decision)

    @property
    def verdict(self) -> str:
        return str(MARKS[self.mark][0])

    @property
    def sign(self) -> str:
        return MARKS[self.mark][1]

    @property
    def cost(self) -> str:
        return decimal(self.decision.judgement.cost)

    @property
    def row(self) -> int | None:
        row = self.decision.judgement.played.row
        return None if row is None else row + 1

    @property
    def heads_on_card(self) -> int:
        card = self.decision.judgement.played.card
        return self.past.final.game.deck.heads([card] if card else [])

    @property
    def when(self) -> str:
        wording = {
            "card": _("%(deal)s, turn %(number)d"),
            "row": _("%(deal)s, the row in turn %(number)d"),
            "draft": _("%(deal)s, draft pick %(number)d"),
        }[self.decision.kind]
        deal = deal_name(self.past, self.decision.deal)
        return wording % {"deal": deal, "number": self.decision.turn}


@dataclass(frozen=True)
class DealLine:
    """The deal that is open, with all its decisions."""

    past: PastMatch
    seat: int
    deal: DealReview

    @property
    def name(self) -> str:
        return deal_name(self.past, self.deal.number)

    @property
    def parts(self) -> list[tuple[str, str]]:
        return figures_of(self.deal.split, self.past)

    @property
    def draft(self) -> list[Entry]:
        return [Entry(self.past, self.seat, decision) for decision in self.deal.draft]

    @property
    def played(self) -> list[Entry]:
        decisions = self.deal.decisions[len(self.deal.draft) :]
        return [Entry(self.past, self.seat, decision) for decision in decisions]
