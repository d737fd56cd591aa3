"""Say why another move was better, using only the board and what the search measured."""

from collections.abc import Callable

from games.bots.advice import facts_of
from games.bots.review.results import Option, Reason, Tenths
from games.engine import DraftCard, SeatMove, SeatView, TakeRow
from games.engine.errors import gettext_noop

RISKIER = 10  # Percentage points from which a difference in risk is worth naming.
CLEARLY: Tenths = 5

SENTENCES = {
    "fits-nowhere": gettext_noop("The %(card)s fitted no row."),
    "sixth-card": gettext_noop("The %(card)s was heading for row %(row)s, which was full."),
    "overtaken": gettext_noop(
        "The %(card)s was heading for row %(row)s, but other cards could get in first."
    ),
    "cow": gettext_noop("The %(card)s was heading for row %(row)s."),
    "riskier": gettext_noop(
        "Its chance of taking heads in this turn was %(risk)s, against %(better_risk)s for "
        "the %(better)s."
    ),
    "dearer": gettext_noop(
        "It stood to take %(now)s heads in this turn, the %(better)s only %(better_now)s."
    ),
    "pay-now": gettext_noop(
        "The %(better)s stood to take %(extra)s heads more in this turn, but to save %(later)s "
        "in the turns after it."
    ),
    "later": gettext_noop(
        "The trouble lay in the later turns. The hand left after the %(better)s stood to take "
        "%(later)s heads fewer in them."
    ),
    "flip": gettext_noop(
        "The card was right, but not its place in the order: a flip decides when it is laid, "
        "and there is only one a deal."
    ),
    "team": gettext_noop(
        "With the %(better)s, the team stood to end the deal %(cost)s heads better off against "
        "the buffalo."
    ),
    "cheaper-row": gettext_noop(
        "Row %(row)s held %(stake)s heads, and row %(better_row)s only %(better_stake)s."
    ),
    "cheaper-with-cow": gettext_noop(
        "Counting the cow’s jump, row %(row)s cost %(stake)s heads, and row %(better_row)s only "
        "%(better_stake)s."
    ),
    "better-row": gettext_noop(
        "What mattered most was the board that was left. After taking row %(better_row)s, the "
        "cards still in hand stood to take %(later)s heads fewer."
    ),
    "team-row": gettext_noop(
        "After taking row %(better_row)s, the team stood to end the deal %(cost)s heads better off "
        "against the buffalo."
    ),
    "for-the-win": gettext_noop(
        "With the match so near its end, though, it did little harm to the chance of winning."
    ),
    "draft": gettext_noop(
        "With the %(better)s in it, this hand stood to take %(cost)s heads fewer in the deal."
    ),
}
IN_TENTHS = {"now", "better_now", "extra", "later", "cost"}
IN_PER_CENT = {"risk", "better_risk"}


def reason_for(view: SeatView, move: SeatMove, played: Option, better: Option) -> Reason:
    cost, sooner = played.heads - better.heads, played.heads_now - better.heads_now
    if isinstance(move, TakeRow):
        assert better.row is not None
        compared = move.row, better.row
        stake, other = (view.game.placement.price(view.board, row) for row in compared)
        held = sum(view.game.deck.heads(view.board.rows[row]) for row in compared)
        cheaper = "cheaper-row" if held == stake + other else "cheaper-with-cow"
        rows = {"row": move.row + 1, "better_row": better.row + 1}
        stakes = {"stake": stake, "better_stake": other}
        if 2 * 10 * (stake - other) >= cost:
            return Reason((cheaper,), rows | stakes)
        if view.rules.coop:
            return Reason(("team-row",), rows | {"cost": cost})
        keys = (cheaper, "better-row") if stake > other else ("better-row",)
        return Reason(keys, rows | stakes | {"later": cost - sooner})

    assert played.card is not None and better.card is not None
    numbers = {"card": played.card, "better": better.card, "cost": cost}
    if isinstance(move, DraftCard):
        return Reason(("draft",), numbers)
    if played.card == better.card:
        return Reason(("flip",), {})
    if sooner >= min(CLEARLY, cost / 2) and 3 * sooner >= cost:
        return _this_turn(view, move, played, better, numbers)
    if view.rules.coop:
        return Reason(("team",), numbers)
    numbers |= {"extra": -sooner, "later": cost - sooner}
    return Reason(("pay-now" if -sooner >= CLEARLY else "later",), numbers)


def _this_turn(
    view: SeatView, move: SeatMove, played: Option, better: Option, numbers: dict[str, int]
) -> Reason:
    facts = facts_of(view, move)
    if facts.row is None:
        where = "fits-nowhere"
    else:
        where = "sixth-card" if facts.sixth_card else "overtaken"
        numbers |= {"row": facts.row + 1}
    if played.risk - better.risk >= RISKIER:
        why, numbers = "riskier", numbers | {"risk": played.risk, "better_risk": better.risk}
    else:
        why, numbers = "dearer", numbers | {"now": played.heads_now, "better_now": better.heads_now}
    # The jumping cow can cost heads wherever a card lands.
    if where == "overtaken" and view.rules.fan_card == "jumping-cow":
        where = "cow"
    return Reason((where, why), numbers)


def sentence(
    reason: Reason,
    translate: Callable[[str], str] = str,
    decimal: Callable[[Tenths], str] = lambda tenths: f"{tenths / 10:.1f}",
) -> str:
    """
    >>> sentence(Reason(("draft",), {"better": 40, "cost": 12}))
    'With the 40 in it, this hand stood to take 1.2 heads fewer in the deal.'
    """

    def show(name: str, number: int) -> str:
        return decimal(number) if name in IN_TENTHS else f"{number}{'%' * (name in IN_PER_CENT)}"

    shown = {name: show(name, number) for name, number in reason.numbers.items()}
    return " ".join(translate(SENTENCES[key]) % shown for key in reason.keys)
