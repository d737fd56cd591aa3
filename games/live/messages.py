"""Reading what a page sends, as a form or as a socket message: the fields are the same."""

import json
import re
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from games.engine import (
    DraftCard,
    LiftStop,
    Pick,
    PlaceAll,
    PlaceNext,
    SeatMove,
    TakeBack,
    TakeRow,
    UseSpecial,
)
from games.engine.moves import KINDS, NAME_A_CARD, NAME_A_ROW
from games.tables.snapshots import Decision

Fields = Mapping[str, Any]

DECISION = re.compile(r"([0-9]{1,18})\.([0-9]{1,9})")
NUMBER = re.compile(r"-?[0-9]{1,6}")
# The action puts in the sender's own seat.
ANY_SEAT = 0


def parse_socket_message(text: str | None) -> Fields:
    if text is None:
        raise Refusal(_("A socket message must be text."))
    if len(text) > settings.MAX_SOCKET_FRAME_BYTES:
        raise Refusal(_("That message is too long."), status=413)
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refusal(_("A socket message must be a JSON object."))
    return message


def parse_decision(fields: Fields) -> Decision:
    value = fields.get("decision")
    found = DECISION.fullmatch(value.strip()) if isinstance(value, str) else None
    if not found:
        raise Refusal(_("A move must name the decision that it answers."))
    return Decision(int(found[1]), int(found[2]))


def parse_move(fields: Fields) -> SeatMove:
    match fields.get("move"):
        case Pick.kind:
            flipped = fields.get("flipped") in (True, "on", "true", "1")
            return Pick(ANY_SEAT, _card(fields), flipped)
        case TakeBack.kind:
            return TakeBack(ANY_SEAT)
        case TakeRow.kind:
            return TakeRow(ANY_SEAT, _row(fields))
        case DraftCard.kind:
            return DraftCard(ANY_SEAT, _card(fields))
        case PlaceNext.kind:
            return PlaceNext(ANY_SEAT)
        case PlaceAll.kind:
            return PlaceAll(ANY_SEAT)
        case LiftStop.kind:
            return LiftStop(ANY_SEAT, _row(fields))
        case UseSpecial.kind:
            return _special(fields)
    raise Refusal(_("There is no such move."))


def _special(fields: Fields) -> UseSpecial:
    special = fields.get("special")
    if special not in KINDS:
        raise Refusal(_("There is no such special card."))
    if special == "sort":
        order = re.findall(r"[^\s,\[\]]+", str(fields.get("order", "")))
        cards = tuple(_card({"card": card}) for card in order)
        return UseSpecial(ANY_SEAT, special, order=cards)
    card = _card(fields) if special in NAME_A_CARD else None
    row = _row(fields) if special in NAME_A_ROW else None
    return UseSpecial(ANY_SEAT, special, card, row)


def _card(fields: Fields) -> int:
    return _number(fields.get("card"), _("Choose a card first."))


def _row(fields: Fields) -> int:
    return _number(fields.get("row"), _("Choose a row from 1 to 4.")) - 1


def _number(value: object, complaint: str) -> int:
    text = str(value).strip() if isinstance(value, str | int) else ""
    if not NUMBER.fullmatch(text):
        raise Refusal(complaint)
    return int(text)
