"""One decision of a review: the position as the player saw it, and what each choice was worth."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from games.board.hand import open_hands_context
from games.board.reasons import decimal, in_words
from games.board.regions import Context
from games.board.reveal import played_context
from games.board.rows import rows_context
from games.bots.review import Option, ReviewedDecision, SeatReview, TurnReview
from games.engine import SeatView
from games.history.past import PastMatch
from games.history.results import replay_url
from games.review.attempt import Attempt, name_of
from games.review.causes import Explanation
from games.review.entries import DealLine, Entry
from games.review.summary import Summary


@dataclass(frozen=True)
class Choice:
    option: Option
    heads_on_card: int
    played: bool
    better: bool
    in_cause: bool

    @property
    def row(self) -> int | None:
        return None if self.option.row is None else self.option.row + 1

    @property
    def heads(self) -> str:
        return decimal(self.option.heads)


@dataclass(frozen=True)
class DecisionPage:
    summary: Summary
    decision: ReviewedDecision
    asks: bool = False  # It is being tried again, so nothing may give the answer away.
    answer: int | None = None  # Which choice was tried, from 1.

    @property
    def past(self) -> PastMatch:
        return self.summary.past

    @property
    def review(self) -> SeatReview:
        return self.summary.review

    @property
    def attempt(self) -> Attempt | None:
        judgement = self.decision.judgement
        return Attempt(judgement, judgement.options[self.answer - 1]) if self.answer else None

    @cached_property
    def cause(self) -> Explanation | None:
        cause = self.decision.judgement.cause
        return Explanation(cause) if cause and not self.asks else None

    @cached_property
    def entry(self) -> Entry:
        return Entry(self.past, self.review.seat, self.decision)

    @property
    def deal(self) -> DealLine:
        return DealLine(self.past, self.review.seat, self.review.deal(self.decision.deal))

    @cached_property
    def view(self) -> SeatView:
        return self.past.view_at(self.decision.deal, self.decision.step, self.review.seat)

    @property
    def position(self) -> Context:
        """For the live table's templates."""
        view, names = self.view, self.past.names
        hands = open_hands_context(view, names)
        return {**rows_context(view), **played_context(view, names), **hands}

    @property
    def held(self) -> list[tuple[int, int, bool]]:
        """Each card in hand, its heads, and whether the cause speaks of it."""
        named = self.cause.cards if self.cause else ()
        return [(card, self.view.game.deck.heads([card]), card in named) for card in self.view.hand]

    @property
    def choices(self) -> list[Choice]:
        judgement, deck = self.decision.judgement, self.view.game.deck
        return [
            Choice(
                option,
                deck.heads([option.card] if option.card else []),
                played=option == judgement.played,
                better=option == judgement.better,
                in_cause=bool(self.cause and option.card in self.cause.cards),
            )
            for option in judgement.options
        ]

    @property
    def advice(self) -> str:
        judgement = self.decision.judgement
        moves = {"played": name_of(judgement.played), "cost": self.entry.cost}
        if judgement.better is None:
            return _("Nothing was clearly better than %(played)s.") % moves
        moves["better"] = name_of(judgement.better)
        return _("Choosing %(played)s cost %(cost)s heads. Better was %(better)s.") % moves

    @property
    def reason(self) -> str:
        reason = self.decision.judgement.reason
        return in_words(reason) if reason else ""

    @property
    def turn(self) -> TurnReview | None:
        """How the turn went on to end."""
        turns = self.review.deal(self.decision.deal).turns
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

    @property
    def mistakes(self) -> list[Entry]:
        return self.summary.mistakes

    @cached_property
    def mistake_number(self) -> int | None:
        steps = [entry.decision.step for entry in self.mistakes]
        return steps.index(self.decision.step) + 1 if self.decision.step in steps else None

    @property
    def previous(self) -> str | None:
        """From a move that is no mistake, both ways lead to the nearest in time."""
        if number := self.mistake_number:
            return self._way_to(self.mistakes[: number - 1][::-1])
        return self._way_to(e for e in self._in_time[::-1] if e.decision.step < self.decision.step)

    @property
    def following(self) -> str | None:
        if number := self.mistake_number:
            return self._way_to(self.mistakes[number:])
        return self._way_to(e for e in self._in_time if e.decision.step > self.decision.step)

    @property
    def _in_time(self) -> list[Entry]:
        return sorted(self.mistakes, key=lambda entry: entry.decision.step)

    def _way_to(self, entries: Iterable[Entry]) -> str | None:
        """Whoever is trying their mistakes again is asked at the next one too."""
        asks = self.asks or self.attempt
        return next((entry.question_url if asks else entry.url for entry in entries), None)
