"""What a review finds. Field names are a stored format.

Estimates are whole tenths of a head, so that parts add up exactly as they are shown. Against
the buffalo, "heads" are the team's score less the buffalo's.
"""

from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from enum import StrEnum
from typing import Literal, Self, TypeAlias

from games.engine import Rules

# Raise it when stored reviews must be made anew. A new field with a default needs no new number.
METHOD = 1

Tenths: TypeAlias = int
Kind = Literal["card", "row", "draft"]
Verdict = Literal["best", "good", "inaccuracy", "blunder"]
MISTAKES: tuple[Verdict, ...] = ("inaccuracy", "blunder")

# A move must lose so many heads, and two standard errors more, to earn the name.
INACCURACY = 0.7
BLUNDER = 2.0
NEAR_TIE: Tenths = 2


def luck_is_fair(rules: Rules) -> bool:
    """Elsewhere luck is not zero on average, so it is shown only together with the deal."""
    return not (rules.coop or rules.fan_card)


def tenths(heads: float) -> Tenths:
    return round(10 * float(heads))


@dataclass(frozen=True, slots=True)
class Option:
    """A card to play or to draft, or a row to take."""

    card: int | None
    row: int | None
    flipped: bool
    heads: Tenths  # Expected, from now to the deal's end.
    heads_now: Tenths  # The seat's own, in this turn.
    risk: int  # The chance of taking any in this turn, in per cent.


@dataclass(frozen=True, slots=True)
class Reason:
    """Keys of `reasons.SENTENCES`, and the numbers that those sentences need."""

    keys: tuple[str, ...]
    numbers: dict[str, int]
    cards: tuple[int, ...] = ()  # For a sentence that lists some.


class CauseKind(StrEnum):
    """What went wrong. docs/review.md says when each is named."""

    FULL_ROW = "full-row"
    WIDE_GAP = "wide-gap"
    NEEDLESS_ROW = "needless-row"
    CHEAP_ROW = "cheap-row"
    LOW_CARDS = "low-cards"
    RISKY_CARD = "risky-card"
    SAFE_CARD = "safe-card"
    OWN_TRAP = "own-trap"
    WRONG_ROW = "wrong-row"
    COW = "cow"
    FLIP = "flip"
    DRAFT = "draft"
    TEAM = "team"
    MIXED = "mixed"  # There is no single cause.


@dataclass(frozen=True, slots=True)
class Cause:
    """Why one move is worse than another, with the cards and rows that the reason speaks of."""

    kind: CauseKind
    cards: tuple[int, ...]
    rows: tuple[int, ...]
    reason: Reason


@dataclass(frozen=True, slots=True)
class Judgement:
    verdict: Verdict
    cost: Tenths
    played: Option
    better: Option | None
    options: tuple[Option, ...]
    reason: Reason | None
    cause: Cause | None = None  # Of an inaccuracy or a blunder. Release 1.0 stored none.


@dataclass(frozen=True, slots=True)
class ReviewedDecision:
    kind: Kind
    deal: int
    turn: int  # In a draft, which of the seat's picks this was.
    step: int  # How many moves of the match lead to the question, before anyone answered it.
    covered: bool  # A bot or the clock moved for the player.
    judgement: Judgement

    @property
    def is_mistake(self) -> bool:
        return not self.covered and self.judgement.verdict in MISTAKES


@dataclass(frozen=True, slots=True)
class Split:
    deal: Tenths = 0
    choices: Tenths = 0
    luck: Tenths = 0
    cover: Tenths = 0  # What the moves made for the player cost.
    specials: Tenths = 0  # What the team's special cards changed.
    unreviewed: Tenths = 0

    @classmethod
    def sum(cls, splits: Iterable[Self]) -> Self:
        return cls(*map(sum, zip(*map(astuple, splits), strict=True)))

    @property
    def heads(self) -> int:
        return int(sum(astuple(self))) // 10


@dataclass(frozen=True, slots=True)
class TurnReview:
    number: int
    card: int
    heads: int
    split: Split  # Without the deal's share, which only a whole deal has.
    decisions: tuple[ReviewedDecision, ...]  # The card and the row, where there was a choice.


@dataclass(frozen=True, slots=True)
class DealReview:
    number: int
    practice: bool
    hand_known: bool
    split: Split
    draft: tuple[ReviewedDecision, ...] = ()
    turns: tuple[TurnReview, ...] = ()

    @property
    def decisions(self) -> tuple[ReviewedDecision, ...]:
        return (*self.draft, *(decision for turn in self.turns for decision in turn.decisions))


@dataclass(frozen=True, slots=True)
class SeatReview:
    seat: int
    deals: tuple[DealReview, ...]

    def deal(self, number: int) -> DealReview:
        """The review of someone who took a bot's seat begins with a later deal than the first."""
        return self.deals[number - self.deals[0].number]

    @property
    def counted_deals(self) -> tuple[DealReview, ...]:
        return tuple(deal for deal in self.deals if not deal.practice)

    @property
    def split(self) -> Split:
        return Split.sum(deal.split for deal in self.counted_deals)

    @property
    def decisions(self) -> Iterator[ReviewedDecision]:
        return (decision for deal in self.deals for decision in deal.decisions)

    @property
    def counted_decisions(self) -> Iterator[ReviewedDecision]:
        return (decision for deal in self.counted_deals for decision in deal.decisions)
