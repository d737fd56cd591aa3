"""The team's special cards against the buffalo, a bot's suggestion, and the form to use one."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.board.prompts import asked_of
from games.board.regions import Context, VisibleTable
from games.board.rows import Rows, card_face
from games.board.wording import Names, view_of
from games.bots.special_cards import suggest
from games.engine import SeatView, Special


@dataclass(frozen=True, slots=True)
class SpecialCard:
    kind: Special
    name: str | Promise
    effect: str | Promise


SPECIAL_CARDS = {
    card.kind: card
    for card in (
        SpecialCard("take-7", _("Take 7"), _("A row holds six cards until it is taken.")),
        SpecialCard("stop", _("Stop"), _("A row is closed until the team lifts the stop.")),
        SpecialCard("replace", _("Replace"), _("Swap your card for another from your hand.")),
        SpecialCard("insert", _("Insert"), _("Slip a team card into any row that has room.")),
        SpecialCard("push", _("Push"), _("Move a card from one row to another.")),
        SpecialCard("first", _("First"), _("A team card is placed first.")),
        SpecialCard("last", _("Last"), _("A team card is placed last.")),
        SpecialCard("sort", _("Sort"), _("Set the order of all cards that are waiting.")),
    )
}
SUGGESTIONS = {
    "take-7": _("%(name)s suggests Take 7 on row %(row)d."),
    "stop": _("%(name)s suggests Stop on row %(row)d."),
    "replace": _("%(name)s suggests Replace: play your %(card)d instead."),
    "insert": _("%(name)s suggests Insert: %(card)d into row %(row)d."),
    "push": _("%(name)s suggests Push: %(card)d to row %(row)d."),
    "first": _("%(name)s suggests First for %(card)d."),
    "last": _("%(name)s suggests Last for %(card)d."),
    "sort": _("%(name)s suggests Sort: %(cards)s."),
}


def specials_context(visible: VisibleTable) -> Context:
    view = view_of(visible)
    stops = [marker.row + 1 for marker in view.board.markers if marker.kind == "stop"]
    if not view.specials and not stops:
        return {}
    return {
        "specials": [SPECIAL_CARDS[kind] for kind in view.specials],
        "face_down": view.specials_left,
        "stops": stops if asked_of(visible) == "team" else [],
        "is_player": view.seat is not None,
        "code": visible.table.code,
    }


def suggestion_context(visible: VisibleTable) -> Context:
    bot = next((seat for seat in visible.table.seats if seat.bot), None)
    if bot is None or not visible.table.options.hints or asked_of(visible) != "team":
        return {}
    if (suggestion := suggest(view_of(visible))) is None:
        return {}
    move = suggestion.move
    row = None if move.row is None else move.row + 1
    order = ", ".join(map(str, move.order))
    values = {"name": visible.names[bot.position], "card": move.card, "row": row, "cards": order}
    return {
        "words": SUGGESTIONS[move.special] % values,
        "gain": suggestion.gain,
        "special": SPECIAL_CARDS[move.special],
        "fields": {"card": move.card, "row": row, "order": order},
    }


def special_form_context(view: SeatView, names: Names, special: Special) -> Context:
    """Offers only the cards and rows with which the special card can be used."""
    uses, deck = view.uses_of(special), view.game.deck
    owners = {pick.card: names[pick.seat] for pick in view.queue}
    cards = dict.fromkeys(card for use in uses for card in use.order or (use.card,) if card)
    rows = {use.row for use in uses}
    return {
        "special": SPECIAL_CARDS[special],
        "is_face_up": special in view.specials,
        "is_time": view.phase == "team",
        "is_usable": bool(uses),
        "cards": [
            {
                "number": card,
                "face": card_face(card, deck),
                "owner": owners.get(card, ""),
                "rows": [use.row + 1 for use in uses if use.card == card and use.row is not None],
            }
            for card in cards
        ],
        "rows": [row for row in Rows(view.board, view.game).each() if row.number - 1 in rows],
    }
