"""What can be wrong with playing one card rather than another."""

from itertools import chain

from games.bots.advice import Facts
from games.bots.kernel.board import NOWHERE
from games.bots.review.causes.comparison import Comparison, Finding, Findings
from games.bots.review.results import CauseKind as Kind
from games.bots.rules_of_thumb import cheapest_row

SAFE = 0.005  # A chance of taking heads that rounds to nothing.
RISKIER = 0.1  # From this difference in that chance, it is the chances that are compared.
SAFE_TO_KEEP = 0.6  # Heads.
CHEAP = 3  # Heads in a row.
NEARLY_FULL = 2  # Free places.


def pays_now(c: Comparison) -> Findings:
    """The card takes more in this turn than it would if it were kept."""
    if c.played.now > c.better.now:
        yield _this_turn(c, c.net[c.played.facts.card])


def pays_sooner(c: Comparison) -> Findings:
    """The card takes more in this turn than the better one, and nothing makes up for it."""
    yield _this_turn(c, c.played.now - c.better.now)


def _this_turn(c: Comparison, heads: float) -> Finding:
    facts = c.played.facts
    if c.played.risk - c.better.risk < RISKIER:
        versus = "more-heads"
    else:
        versus = "better-is-safe" if c.better.risk < SAFE else "more-likely"
    if facts.fits_nowhere:
        return c.finding(heads, Kind.NEEDLESS_ROW, "needless-row", versus, price=facts.heads)
    if facts.sixth_card:
        return c.finding(heads, Kind.FULL_ROW, "full-row", versus, price=facts.heads)
    if facts.jump:
        return c.finding(heads, Kind.COW, "cow-jump", versus, price=facts.jump)
    kind, key, values = _overtaking(c)
    return c.finding(heads, kind, key, versus, cards=(), **values)


def _overtaking(c: Comparison) -> tuple[Kind, str, dict[str, int]]:
    """How a card that has a place as the rows stand comes to take heads."""
    view, card, landings = c.view, c.played.facts.card, c.played.now_by_landing
    placement = view.game.placement
    spot = placement.fit(view.board, card)
    assert spot
    if landings is not None and (landing := int(landings.argmax())) != spot.row:
        if landing == NOWHERE or view.rules.ends == "both":
            return Kind.WIDE_GAP, "preceded", {}
        return Kind.FULL_ROW, "diverted", {"other_row": landing}
    others = {*view.game.deck.cards} - view.seen
    if view.open_hands:
        others = {*chain(*view.open_hands)} - {*view.hand} | (others if view.team else set())
    low, high = sorted((spot.neighbour, card))
    between = sum(low < other < high for other in others)
    homeless = sum(other < card and not placement.fit(view.board, other) for other in others)
    if homeless > between and spot.row == cheapest_row(placement, view.board):
        return Kind.WIDE_GAP, "restarted" if landings is not None else "preceded", {}
    if c.played.facts.room > min(between, view.seats - 1):
        return Kind.WIDE_GAP, "preceded", {}
    return Kind.WIDE_GAP, "wide-gap", {"gap": high - low, "neighbour": spot.neighbour}


def _takes_a_row(facts: Facts) -> bool:
    return facts.fits_nowhere or facts.sixth_card


def _row_taken_by(c: Comparison, facts: Facts) -> int:
    return cheapest_row(c.view.game.placement, c.view.board) if facts.row is None else facts.row


def misses_a_row(c: Comparison) -> Findings:
    """The better card takes a row now, which spares it, or other cards, a dearer one."""
    facts = c.better.facts
    if not _takes_a_row(facts):
        return
    row, later = _row_taken_by(c, facts), c.played.later[facts.card].sum()
    own = c.net[facts.card]
    offer = "cheap-now" if facts.heads <= CHEAP else "pay-to-open"
    if later - facts.heads > abs(own) / 2:
        keys = offer, "dear-later"
        yield c.finding(own, Kind.CHEAP_ROW, *keys, row=row, price=facts.heads, later=later)
    elif own > 0:
        yield c.finding(own, Kind.RISKY_CARD, "gamble-now", "dear-later", later=later)
    board, _ = c.view.game.placement.restart(c.view.board, 0, facts.card, row)
    newcomers = {*c.heading_for(row, board)} - {*c.heading_for(row)}
    spot = c.view.game.placement.fit(board, c.played.facts.card)
    if spot and spot.row == row != c.played.facts.row:
        newcomers.add(c.played.facts.card)
    for key, helped, extra in (
        ("opens-row", newcomers, c.net),
        ("clears-row", {*c.heading_for(row)}, c.extra[:, row]),
    ):
        cards, saved = c.dearest(helped, extra)
        if cards and saved >= own:
            values = {"row": row, "price": facts.heads, "saved": saved + own}
            yield c.finding(saved + own, Kind.CHEAP_ROW, offer, key, cards=cards, **values)


def keeps_too_long(c: Comparison) -> Findings:
    """The better card has a place now, and takes more if it is kept."""
    facts = c.better.facts
    if _takes_a_row(facts):
        return
    by_landing = c.played.later[facts.card]
    later = by_landing.sum()
    now = "safe-now" if c.better.risk < SAFE else "fits-now"
    is_low = 2 * by_landing[NOWHERE] > later
    kind, key = (Kind.LOW_CARDS, "stranded") if is_low else (Kind.RISKY_CARD, "sixth-later")
    keys = [now, key, *["can-wait"] * _stays_safe(c, c.played.facts.card)]
    yield c.finding(c.net[facts.card], kind, *keys, row=facts.row, later=later)


def traps_own_cards(c: Comparison) -> Findings:
    """The card spoils a row for cards that stay in the hand."""
    facts, better = c.played.facts, c.better.facts
    if facts.fits_nowhere and not better.fits_nowhere:
        cards, heads = c.dearest(c.heading_for(None), c.extra[:, NOWHERE])
        if cards and facts.heads <= CHEAP:
            row = _row_taken_by(c, facts)
            yield c.finding(heads, Kind.NEEDLESS_ROW, "wastes-row", cards=cards, row=row)
    if facts.row is None or facts.sixth_card:
        return
    same_row = [*c.heading_for(facts.row), *[better.card] * (better.row == facts.row)]
    placement = c.view.game.placement
    spot = placement.fit(c.view.board, facts.card)
    assert spot
    low, high = sorted((spot.neighbour, facts.card))
    # Only the cards that the better one would not have jumped past as well.
    lost = range(0)
    if better.row == facts.row:
        lost = range(min(spot.neighbour, better.card) + 1, max(spot.neighbour, better.card))
    passed = [card for card in same_row if low < card < high and card not in lost]
    cards, heads = c.dearest(passed, c.net)
    if cards:
        yield c.finding(heads, Kind.OWN_TRAP, "closes-row", cards=cards)
    if facts.room <= NEARLY_FULL and better.row != facts.row:
        beyond = [card for card in same_row if not low < card < high]
        cards, heads = c.dearest(beyond, c.extra[:, facts.row])
        if cards:
            yield c.finding(heads, Kind.OWN_TRAP, "fills-row", cards=cards)


def _stays_safe(c: Comparison, card: int) -> bool:
    return bool(c.better.later[card].sum() <= SAFE_TO_KEEP)


def _bystanders(c: Comparison) -> set[int]:
    """The other cards whose own row neither move changes."""
    if _takes_a_row(c.better.facts):
        return set()
    affected = *c.heading_for(c.played.facts.row), *c.heading_for(c.better.facts.row)
    return {*c.other_cards} - {*affected}


def spends_the_only_safe_card(c: Comparison) -> Findings:
    """The card alone would have stayed safe, and the others pay for its absence."""
    facts, better = c.played.facts, c.better.facts
    if _takes_a_row(facts) or _takes_a_row(better) or facts.row == better.row:
        return
    safe = [card for card in (facts.card, *c.other_cards) if _stays_safe(c, card)]
    if c.other_cards and safe == [facts.card]:
        cards, heads = c.dearest([better.card, *_bystanders(c)], c.net)
        if cards:
            yield c.finding(heads, Kind.SAFE_CARD, "only-safe-card", cards=cards)


def spends_a_safe_card(c: Comparison) -> Findings:
    facts = c.played.facts
    if not _takes_a_row(facts) and _stays_safe(c, facts.card):
        cards, heads = c.dearest(_bystanders(c), c.net)
        if cards:
            yield c.finding(heads, Kind.SAFE_CARD, "could-wait", cards=cards)


def leaves_worse_rows(c: Comparison) -> Findings:
    for kind, key, extra in (
        (Kind.LOW_CARDS, "left-low", c.extra[:, NOWHERE]),
        (Kind.RISKY_CARD, "left-risky", c.extra[:, :NOWHERE].sum(1)),
    ):
        cards, heads = c.dearest(c.other_cards, extra)
        if cards:
            yield c.finding(heads, kind, key, cards=cards)
