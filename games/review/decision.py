"""One decision of a review: the position as the player saw it, and what each choice was worth."""

from dataclasses import dataclass
from functools import cached_property, reduce

from django.utils.translation import gettext as _

from games.board.hand import hand_context, open_hands_context
from games.board.reasons import decimal, in_words
from games.board.regions import Context
from games.board.reveal import played_context
from games.board.rows import rows_context
from games.bots.review import Option, ReviewedDecision, SeatReview, TurnReview
from games.engine import SeatView, apply, view_for
from games.history.past import PastMatch
from games.history.results import replay_url
from games.review.summary import DealLine, Entry


@dataclass(frozen=True)
class Choice:
    option: Option
    heads_on_card: int
    played: bool
    better: bool

    @property
    def row(self) -> int | None:
        return None if self.option.row is None else self.option.row + 1

    @property
    def heads(self) -> str:
        return decimal(self.option.heads)


@dataclass(frozen=True)
class DecisionPage:
    past: PastMatch
    review: SeatReview
    decision: ReviewedDecision

    @cached_property
    def entry(self) -> Entry:
        return Entry(self.past, self.review.seat, self.decision)

    @property
    def deal(self) -> DealLine:
        return DealLine(self.past, self.review.seat, self.review.deals[self.decision.deal - 1])

    @cached_property
    def view(self) -> SeatView:
        deal = self.past.deal(self.decision.deal)
        moves = (move for move, _source in deal.moves[: self.decision.step - deal.step])
        return view_for(reduce(apply, moves, deal.start), self.review.seat)

    @property
    def position(self) -> Context:
        """For the live table's templates."""
        view, names = self.view, self.past.names
        hands = {**hand_context(view), **open_hands_context(view, names)}
        return {**rows_context(view), **played_context(view, names), **hands}

    @property
    def choices(self) -> list[Choice]:
        judgement, deck = self.decision.judgement, self.view.game.deck
        return [
            Choice(
                option,
                deck.heads([option.card] if option.card else []),
                played=option == judgement.played,
                better=option == judgement.better,
            )
            for option in judgement.options
        ]

    @property
    def advice(self) -> str:
        judgement = self.decision.judgement
        moves = {"played": _name(judgement.played), "cost": self.entry.cost}
        if judgement.better is None:
            return _("Nothing was clearly better than %(played)s.") % moves
        moves["better"] = _name(judgement.better)
        return _("Choosing %(played)s cost %(cost)s heads. Better was %(better)s.") % moves

    @property
    def reason(self) -> str:
        reason = self.decision.judgement.reason
        return in_words(reason) if reason else ""

    @property
    def turn(self) -> TurnReview | None:
        """How the turn went on to end."""
        turns = self.review.deals[self.decision.deal - 1].turns
        return None if self.decision.kind == "draft" else turns[self.decision.turn - 1]

    @property
    def replay_url(self) -> str:
        view = self.view
        steps = {
            "card": 0,
            "row": 1 + view.seats - len(view.queue),
            "draft": sum(map(len, view.open_hands)),
        }
        step = steps[self.decision.kind]
        return replay_url(self.past.match, view.deal_number, view.turn_number, step, view.seat)

    @cached_property
    def mistakes(self) -> list[Entry]:
        mistakes = (each for each in self.review.counted_decisions if each.is_mistake)
        return [Entry(self.past, self.review.seat, decision) for decision in mistakes]

    @property
    def previous(self) -> Entry | None:
        return next((e for e in self.mistakes[::-1] if e.decision.step < self.decision.step), None)

    @property
    def following(self) -> Entry | None:
        return next((e for e in self.mistakes if e.decision.step > self.decision.step), None)

    @cached_property
    def mistake_number(self) -> int | None:
        steps = [entry.decision.step for entry in self.mistakes]
        return steps.index(self.decision.step) + 1 if self.decision.step in steps else None


def _name(option: Option) -> str:
    if option.row is not None:
        return _("row %(row)d") % {"row": option.row + 1}
    wording = _("the flipped %(card)d") if option.flipped else _("the %(card)d")
    return wording % {"card": option.card}
