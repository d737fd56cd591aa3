"""Put a seat's review together, deal by deal."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, replace
from typing import cast

from games.bots.review.course import PlayedDeal, PlayedTurn, Question
from games.bots.review.judging import judge
from games.bots.review.results import (
    DealReview,
    Decision,
    Kind,
    SeatReview,
    Split,
    Tenths,
    TurnReview,
    tenths,
)
from games.bots.review.yardstick import Yardstick, opponents_as_seen, score
from games.engine import Pick


def review_deals(
    deals: Sequence[PlayedDeal], seat: int, on_progress: Callable[[float], None]
) -> SeatReview:
    work, done = sum(len(deal.draft) + len(deal.turns) for deal in deals), 0

    def advance() -> None:
        nonlocal done
        done += 1
        on_progress(done / work)

    yardstick = Yardstick(opponents_as_seen(deals))
    return SeatReview(seat, tuple(_review(deal, yardstick, advance) for deal in deals))


def _review(deal: PlayedDeal, yardstick: Yardstick, advance: Callable[[], None]) -> DealReview:
    last = deal.last
    review = DealReview(
        last.deal_number, last.practising, deal.hand_known, Split(unreviewed=10 * score(last))
    )
    if not deal.turns:
        return review

    drafted: list[Decision] = []
    for question in deal.draft:
        drafted += _decisions(question)
        advance()
    turns = []
    for turn in deal.turns:
        turns.append(_review_turn(turn, yardstick))
        advance()

    draft = Split.sum(_charge(pick.judgement.cost, pick.covered) for pick in drafted)
    split = Split.sum([draft, *(turn.split for turn in turns)])
    # What neither choices nor luck explain is what the hand stood to take from the start.
    split = replace(split, deal=10 * sum(turn.heads for turn in turns) - sum(astuple(split)))
    if (drafted or last.rules.fan_card) and split.deal < 0 < split.choices:
        # Costs against the best move overlap: one chance can be missed in several turns.
        overlap = min(-split.deal, split.choices)
        split = replace(split, deal=split.deal + overlap, choices=split.choices - overlap)
    split = replace(split, unreviewed=10 * (score(last) - split.heads))  # A turn broken off.
    return replace(review, split=split, draft=tuple(drafted), turns=tuple(turns))


def _review_turn(turn: PlayedTurn, yardstick: Yardstick) -> TurnReview:
    view, swings = turn.card.view, yardstick.swings(turn)
    decisions = _decisions(turn.card) + (_decisions(turn.row) if turn.row else ())
    by_kind = {"card": tenths(swings.card), "row": tenths(swings.row)}
    # The yardstick plays by the classic rules. Under others, the best move found stands in for it.
    classic = not (view.rules.fan_card or view.board.markers)
    charges = (
        _charge(by_kind[d.kind] if classic else d.judgement.cost, d.covered) for d in decisions
    )
    chance = Split(luck=tenths(swings.luck), specials=tenths(swings.specials))
    return TurnReview(
        number=view.turn_number,
        card=cast(Pick, turn.card.answer).card,
        heads=score(turn.after) - score(view),
        split=Split.sum([chance, *charges]),
        decisions=decisions,
    )


def _charge(cost: Tenths, covered: bool) -> Split:
    return Split(cover=cost) if covered else Split(choices=cost)


def _decisions(question: Question) -> tuple[Decision, ...]:
    """One, or none if there was no choice."""
    view = question.view
    if len(view.choices()) == 1:
        return ()
    decision = Decision(
        kind=cast(Kind, view.phase),
        deal=view.deal_number,
        turn=len(view.hand) + 1 if view.phase == "draft" else view.turn_number,
        step=question.step,
        covered=question.covered,
        judgement=judge(view, question.answer),
    )
    return (decision,)
