"""The bot protocol's answer: a move as JSON, and back."""

from games.engine.cards import ROW_COUNT
from games.engine.errors import gettext_noop, quote
from games.engine.moves import DraftCard, Pick, PlaceAll, PlaceNext, SeatMove, TakeRow
from games.engine.record.errors import RecordError
from games.engine.record.fields import Fields
from games.engine.record.notation import Json
from games.engine.view import SeatView


def answer_for(move: SeatMove) -> Json:
    """One of `SeatView.choices` as a bot states it. Special cards are left to people.

    >>> answer_for(Pick(1, 26)), answer_for(TakeRow(1, 0))
    ({'card': 26}, {'row': 1})
    """
    match move:
        case Pick(flipped=True):
            return {"card": move.card, "flipped": True}
        case Pick() | DraftCard():
            return {"card": move.card}
        case TakeRow():
            return {"row": move.row + 1}
        case PlaceAll():
            return {"place": "all"}
        case PlaceNext():
            return {"place": "next"}
    raise RecordError(gettext_noop("That move is not part of this game."))


def move_from_answer(view: SeatView, answer: object) -> SeatMove:
    """The legal move that a bot's answer means, or a `RecordError`."""
    if view.seat is None or not view.is_awaited:
        raise RecordError(gettext_noop("This seat has nothing to decide now."))
    fields = Fields(answer)
    if "error" in fields:
        error = quote(fields.get("error"))
        raise RecordError(gettext_noop("The bot answered with an error: %(error)s"), error=error)
    move = _read_move(fields, view, view.seat)
    if move not in view.choices():
        raise RecordError(
            gettext_noop("%(answer)s is not a legal move now."), answer=quote(answer_for(move))
        )
    return move


def _read_move(fields: Fields, view: SeatView, seat: int) -> SeatMove:
    if view.phase == "row":
        return TakeRow(seat, fields.index("row", ROW_COUNT))
    if view.phase == "draft":
        return DraftCard(seat, fields.number("card"))
    if view.phase == "team":
        everything = fields.word("place", ("all", "next")) == "all"
        return PlaceAll(seat) if everything else PlaceNext(seat)
    return Pick(seat, fields.number("card"), fields.flag("flipped"))
