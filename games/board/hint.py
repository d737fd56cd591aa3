"""A hint in words, and the numbers behind it."""

from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.reasons import in_words
from games.board.regions import Context
from games.board.rows import card_face
from games.board.wording import joined, jump_in_words
from games.bots.advice import Advice, Facts, Option, facts_of, undecided
from games.bots.review import cause_of
from games.bots.rules_of_thumb import sensible_move
from games.engine import DraftCard, Pick, SeatMove, SeatView, TakeRow

NAMED_EQUALS = 3
DRAFT_CHOICES_SHOWN = 12
RISKY = 0.25  # From this risk on, the sentence says if no card is cheaper.
SOONER = 0.2  # Advice surprises if a worse choice takes so many heads fewer in this turn.
WORTH_A_CAUSE = 0.3  # Heads that a choice must lose.


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    face: SafeString | None
    is_flipped: bool
    risk: int
    score: float
    is_best: bool


def hint_context(view: SeatView, advice: Advice) -> Context:
    best = advice.best
    ranked = sorted(advice.options, key=lambda option: option.score)
    equals = [option for option in ranked if option.near_best and option is not best]
    choices = ranked[:DRAFT_CHOICES_SHOWN] if view.phase == "draft" else ranked
    tempting = _tempting(advice)
    why_not = _why_not(view, tempting, best) if tempting else ""
    # The table has little room, so only advice that surprises is defended there.
    surprises = bool(tempting and tempting.heads_now < best.heads_now - SOONER)
    reasons = _risks(view, advice) + [why_not] * surprises
    return {
        "sentence": " ".join([*_move(view, best), *reasons, *_equals(equals[:NAMED_EQUALS])]),
        "is_long": surprises,
        "why_not": why_not,
        "phase": view.phase,
        "is_team": bool(view.team),
        "may_flip": any(option.is_flip for option in ranked),
        "best": _target(best.move, best.facts),
        "equals": " ".join(str(_target(each.move, each.facts)) for each in equals[:NAMED_EQUALS]),
        "choices": [_choice(view, option) for option in choices],
    }


def rule_of_thumb_context(view: SeatView) -> Context:
    """A hint without a search, and so without numbers."""
    move = sensible_move(view)
    facts = facts_of(view, move)
    if isinstance(move, DraftCard):
        reason = _("Take %(card)d, the highest card on offer.") % {"card": move.card}
    elif isinstance(move, TakeRow):
        reason = _row_reason(view, move)
    else:
        reason = _landing(facts)
    caveat = _("This is a rule of thumb, while the site gets its search ready.")
    return {"sentence": f"{reason} {caveat}", "best": _target(move, facts)}


def _move(view: SeatView, best: Option) -> list[str]:
    if isinstance(best.move, DraftCard):
        words = _("Take %(card)d: hands with it took the fewest heads in trial deals.")
        return [words % {"card": best.facts.card}]
    if isinstance(best.move, TakeRow):
        return [_row_reason(view, best.move)]
    if isinstance(best.move, Pick) and best.move.flipped:
        words = _("Flip it, so that it is placed as if it were %(value)d.")
        return [_landing(best.facts), words % {"value": best.move.counts_as}]
    return [_landing(best.facts)]


def _risks(view: SeatView, advice: Advice) -> list[str]:
    best = advice.best
    if view.phase != "card":
        return []
    is_cheapest = all(option.heads_now >= best.heads_now for option in advice.options)
    if best.risk >= RISKY and len(view.hand) > 1 and is_cheapest:
        return [_risk(best.risk), _("No other card is cheaper this turn.")]
    return [_risk(best.risk)]


def _tempting(advice: Advice) -> Option | None:
    """Of the choices that are clearly worse, the one that looks best in this turn."""
    worse = [
        o for o in advice.options if not (o.near_best or o.is_flip) and o.cost >= WORTH_A_CAUSE
    ]
    return min(worse, key=lambda o: (round(o.heads_now, 1), o.facts.gap or 0, o.cost), default=None)


def _why_not(view: SeatView, tempting: Option, best: Option) -> str:
    question = _("Why not %(choice)s?") % {"choice": _label(tempting)}
    cause = cause_of(undecided(view), tempting.move, best.move)
    return f"{question} {in_words(cause.reason)}"


def _landing(facts: Facts) -> str:
    return _with_jump(_destination(facts), facts)


def _with_jump(words: str, facts: Facts) -> str:
    return f"{words} {jump_in_words(facts.jump)}" if facts.jump else words


def _destination(facts: Facts) -> str:
    values = {"card": facts.card, "heads": facts.stake, "room": facts.room}
    if facts.row is None:
        words = ngettext(
            "%(card)d fits nowhere as the rows stand; the cheapest row has %(heads)d head.",
            "%(card)d fits nowhere as the rows stand; the cheapest row has %(heads)d heads.",
            facts.stake,
        )
        return words % values
    if facts.sixth_card:
        words = ngettext(
            "%(card)d heads for row %(row)d, which is full and has %(heads)d head.",
            "%(card)d heads for row %(row)d, which is full and has %(heads)d heads.",
            facts.stake,
        )
    else:
        words = ngettext(
            "%(card)d goes to row %(row)d, which has room for %(room)d more card.",
            "%(card)d goes to row %(row)d, which has room for %(room)d more cards.",
            facts.room,
        )
    return words % (values | {"row": facts.row + 1})


def _risk(risk: float) -> str:
    if risk < 0.01:
        return _("The risk of taking a row is under 1%.")
    if risk > 0.99:
        return _("Expect to take a row.")
    return _("The risk of taking a row is about %(percent)d%%.") % {"percent": round(100 * risk)}


def _row_reason(view: SeatView, move: TakeRow) -> str:
    facts, others = facts_of(view, move), [facts_of(view, row) for row in view.choices()]
    if facts.heads > min(other.heads for other in others):
        words = _("Take row %(row)d. With %(heads)d heads it is not the cheapest, but it pays.")
    elif any(other.jump for other in others):
        words = ngettext(
            "Take row %(row)d: it costs %(heads)d head. Counting the cow’s jump, none costs less.",
            "Take row %(row)d: it costs %(heads)d heads. Counting the cow’s jump, none costs less.",
            facts.heads,
        )
    else:
        words = ngettext(
            "Take row %(row)d: it has %(heads)d head, and no row has fewer.",
            "Take row %(row)d: it has %(heads)d heads, and no row has fewer.",
            facts.heads,
        )
    return words % {"row": move.row + 1, "heads": facts.heads}


def _equals(options: list[Option]) -> list[str]:
    labels = [_label(option) for option in options]
    return [_("Just as good: %(choices)s.") % {"choices": joined(labels)}] if labels else []


def _target(move: SeatMove, facts: Facts) -> int:
    """The number by which the page knows the choice: a row's, or a card's."""
    return move.row + 1 if isinstance(move, TakeRow) else facts.card


def _label(option: Option) -> str:
    if isinstance(option.move, TakeRow):
        return _("row %(row)d") % {"row": option.move.row + 1}
    if option.is_flip:
        return _("%(card)d flipped") % {"card": option.facts.card}
    return str(option.facts.card)


def _choice(view: SeatView, option: Option) -> Choice:
    face = None if view.phase == "row" else card_face(option.facts.card, view.game.deck)
    score = option.score - (view.team.lead if view.team else 0)
    risk = round(100 * option.risk)
    return Choice(_label(option), face, option.is_flip, risk, score, option.near_best)
