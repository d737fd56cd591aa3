"""Put a seat's review together, deal by deal."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, replace
from statistics import fmean
from typing import cast

from games.bots.review.course import PlayedDeal, PlayedTurn, Question
from games.bots.review.judging import judge
from games.bots.review.results import (
    DealReview,
    Kind,
    ReviewedDecision,
    SeatReview,
    Split,
    Tenths,
    TurnReview,
    tenths,
)
from games.bots.review.sampling import Effort
from games.bots.review.yardstick import Swings, Yardstick, score
from games.engine import Pick, SeatView

OWN_EFFORT = Effort(kernel=64, general=24)
OTHERS_EFFORT = Effort(kernel=8, general=7)
# Heads a turn. No misjudgement of the opponents is larger, though a short record's chance may be.
LARGEST_BIAS = 1.5


def review_deals(
    players: Sequence[Sequence[PlayedDeal]], seat: int, on_progress: Callable[[float], None]
) -> SeatReview:
    deals = players[seat]
    steps = sum(len(deal.draft) + 2 * len(deal.turns) for deal in deals if deal.turns)
    progress = _Progress(steps, on_progress)
    swings, bias = _measure(players, seat, progress)
    reviews = (_review(deal, swings, bias, progress) for deal in deals)
    return SeatReview(seat, tuple(reviews))


@dataclass(slots=True)
class _Progress:
    steps: int
    tell: Callable[[float], None]
    done: int = 0

    def advance(self) -> None:
        self.done += 1
        self.tell(self.done / self.steps)


def _measure(
    players: Sequence[Sequence[PlayedDeal]], seat: int, progress: _Progress
) -> tuple[dict[int, Swings], float]:
    """The seat's swings by the step of their turn, and the surprise that is no luck.

    Opponents who are stronger or weaker than they are imagined surprise the whole table alike.
    So luck is a seat's surprise less the table's mean. A team has no table to compare with.
    """
    rivals = [] if players[seat][0].last.rules.coop else [*players[:seat], *players[seat + 1 :]]
    yardsticks = [Yardstick(players[seat], OWN_EFFORT)]
    yardsticks += (Yardstick(deals, OTHERS_EFFORT) for deals in rivals)
    courses = ([t for deal in deals for t in deal.turns] for deals in (players[seat], *rivals))
    own, surprises = {}, []
    for turns in zip(*courses, strict=True):
        swings = [each.swings(turn) for each, turn in zip(yardsticks, turns, strict=True)]
        own[turns[0].card.step] = swings[0]
        surprises += [swing.surprise for swing in swings]
        progress.advance()
    bias = fmean(surprises) if rivals and surprises else 0
    return own, max(-LARGEST_BIAS, min(bias, LARGEST_BIAS))


def _review(
    deal: PlayedDeal, swings: dict[int, Swings], bias: float, progress: _Progress
) -> DealReview:
    last = deal.last
    review = DealReview(
        last.deal_number, last.practising, deal.hand_known, Split(unreviewed=10 * score(last))
    )
    if not deal.turns:
        return review

    drafted: list[ReviewedDecision] = []
    for question in deal.draft:
        drafted += _decisions(question)
        progress.advance()
    turns = []
    for turn in deal.turns:
        turns.append(_review_turn(turn, swings[turn.card.step], bias))
        progress.advance()

    draft = Split.sum(_charge(pick.judgement.cost, pick.covered) for pick in drafted)
    split = Split.sum([draft, *(turn.split for turn in turns)])
    # What neither choices nor luck explain is what the hand stood to take at this table.
    split = replace(split, deal=10 * sum(turn.heads for turn in turns) - sum(astuple(split)))
    if split.deal < 0 and not last.rules.coop:
        split = _without_a_negative_deal(split, overlaps=not _yardstick_is_strong(last))
    split = replace(split, unreviewed=10 * (score(last) - split.heads))  # A turn broken off.
    return replace(review, split=split, draft=tuple(drafted), turns=tuple(turns))


def _without_a_negative_deal(split: Split, *, overlaps: bool) -> Split:
    """No hand gives fewer than no heads. Costs overlap if one chance is missed several times."""
    overlap = min(-split.deal, max(split.choices, 0)) * overlaps
    luck = split.luck + split.deal + overlap
    return replace(split, deal=0, choices=split.choices - overlap, luck=luck)


def _yardstick_is_strong(view: SeatView) -> bool:
    """It neither counts cards nor knows markers or flips."""
    rules = view.rules
    return not (view.open_hands or view.board.markers or rules.fan_card or rules.deck == "trimmed")


def _review_turn(turn: PlayedTurn, swings: Swings, bias: float) -> TurnReview:
    view = turn.card.view
    decisions = _decisions(turn.card) + (_decisions(turn.row) if turn.row else ())
    by_kind = {"card": tenths(swings.card), "row": tenths(swings.row)}
    charges = (_charge(_lost_by(d, by_kind[d.kind], view), d.covered) for d in decisions)
    chance = Split(luck=tenths(swings.surprise - bias), specials=tenths(swings.specials))
    return TurnReview(
        number=view.turn_number,
        card=cast(Pick, turn.card.answer).card,
        heads=score(turn.after) - score(view),
        split=Split.sum([chance, *charges]),
        decisions=decisions,
    )


def _lost_by(decision: ReviewedDecision, against_yardstick: Tenths, view: SeatView) -> Tenths:
    """Beating a weak yardstick earns nothing, and a loss to it counts only up to the move's cost.

    Whole costs would not do: a chance that the yardstick misses too can be missed turn after turn.
    """
    if _yardstick_is_strong(view):
        return against_yardstick
    return max(0, min(against_yardstick, decision.judgement.cost))


def _charge(cost: Tenths, covered: bool) -> Split:
    return Split(cover=cost) if covered else Split(choices=cost)


def _decisions(question: Question) -> tuple[ReviewedDecision, ...]:
    """One, or none if there was no choice."""
    view = question.view
    if len(view.choices()) == 1:
        return ()
    decision = ReviewedDecision(
        kind=cast(Kind, view.phase),
        deal=view.deal_number,
        turn=len(view.hand) + 1 if view.phase == "draft" else view.turn_number,
        step=question.step,
        covered=question.covered,
        judgement=judge(view, question.answer),
    )
    return (decision,)
