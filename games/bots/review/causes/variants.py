"""Causes that only a flip, a draft or a team can have."""

from games.bots.kernel.board import NOWHERE
from games.bots.review.causes.comparison import Comparison, Findings
from games.bots.review.results import CauseKind as Kind
from games.engine import Pick


def flip(c: Comparison) -> Findings:
    played, better = c.played.move, c.better.move
    assert isinstance(played, Pick) and isinstance(better, Pick)
    if played.flipped and 2 * c.flip_price >= c.cost:
        yield c.finding(c.flip_price, Kind.FLIP, "flip-wasted")
    elif played.card == better.card:
        key, flipped = ("flip-harms", played) if played.flipped else ("flip-missed", better)
        yield c.finding(c.cost, Kind.FLIP, key, value=flipped.counts_as)


def drafts_a_dear_card(c: Comparison) -> Findings:
    by_landing = c.played.later[c.played.facts.card]
    own, other = by_landing.sum(), c.better.later[c.better.facts.card].sum()
    key = "draft-low" if 2 * by_landing[NOWHERE] > own else "draft-risky"
    yield c.finding(own - other, Kind.DRAFT, key, later=own, better_later=other)


def harms_the_team(c: Comparison) -> Findings:
    if c.view.team:
        _own, *mates, buffalo = c.played.by_seat - c.better.by_seat
        prefix = "row-" * (c.view.phase == "row")
        yield c.finding(-buffalo / c.weight, Kind.TEAM, f"{prefix}spares-buffalo", extra=-buffalo)
        yield c.finding(sum(mates), Kind.TEAM, f"{prefix}burdens-team")
