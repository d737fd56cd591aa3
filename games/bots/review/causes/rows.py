"""What can be wrong with taking one row rather than another."""

from collections.abc import Iterable

from games.bots.kernel.board import NOWHERE
from games.bots.review.causes.comparison import Comparison, Findings, Heads
from games.bots.review.results import CauseKind as Kind


def costs_more(c: Comparison) -> Findings:
    price, other = c.played.facts.heads, c.better.facts.heads
    key = "dear-row-with-cow" if c.played.facts.jump or c.better.facts.jump else "dear-row"
    yield c.finding(price - other, Kind.CHEAP_ROW, key, price=price, better_price=other)


def gives_up_a_place(c: Comparison) -> Findings:
    row = c.played.facts.row
    assert row is not None
    board, _ = c.view.game.placement.restart(c.view.board, 0, c.played.facts.card, row)
    displaced = {*c.heading_for(row)} - {*c.heading_for(row, board)}
    return _later(c, "row-was-a-place", displaced, c.net)


def leaves_a_threat(c: Comparison) -> Findings:
    row = c.better.facts.row
    return _later(c, "row-stays-a-threat", c.heading_for(row), c.extra[:, row])


def uses_up_the_cheap_row(c: Comparison) -> Findings:
    if c.played.facts.heads < c.better.facts.heads:
        yield from _later(c, "row-needed-later", c.heading_for(None), c.extra[:, NOWHERE])


def leaves_worse_rows(c: Comparison) -> Findings:
    yield from _later(c, "row-leaves-low", c.other_cards, c.extra[:, NOWHERE])
    yield from _later(c, "row-leaves-risky", c.other_cards, c.extra[:, :NOWHERE].sum(1))


def _later(c: Comparison, key: str, suspected: Iterable[int], extra: Heads) -> Findings:
    cards, heads = c.dearest(suspected, extra)
    if cards:
        yield c.finding(heads, Kind.WRONG_ROW, key, cards=cards)
