"""How rules, markers and turns are spelt in JSON, for records and bots alike."""

from collections.abc import Iterable
from typing import Any, get_args

from games.engine.board import Board, Marker, MarkerKind
from games.engine.cards import ROW_COUNT
from games.engine.errors import gettext_noop
from games.engine.game import Game
from games.engine.moves import KINDS, NAME_A_CARD, NAME_A_ROW, LiftStop, Pick, UseSpecial
from games.engine.record.errors import RecordError
from games.engine.record.fields import Fields, spelt
from games.engine.rules import Rules
from games.engine.state import TeamAction, Turn

FORMAT = "nimmt-record/1"
Json = dict[str, Any]


def lists(groups: Iterable[Iterable[int]]) -> list[list[int]]:
    return [list(group) for group in groups]


def read_rules(fields: Fields) -> Rules:
    return Rules.of(read_options(fields.get("rules")) if "rules" in fields else {})


def read_options(stated: object) -> Json:
    """A `rules` object, with its keys and words in their true spelling."""
    options = Fields(stated).as_dict()
    for key, value in options.items():
        if isinstance(value, str):
            unset = key in ("deals", "fan_card", "coop") and spelt(value) == "none"
            options[key] = None if unset else spelt(value)
    return options


def write_opening(opening: Board, game: Game) -> Json:
    """A deal's first rows, with its markers unless they lie where every deal starts them."""
    written: Json = {"rows": lists(opening.rows)}
    if opening.rows and opening != game.placement.set_up(opening.rows):
        written["markers"] = write_markers(opening)
    return written


def write_markers(board: Board) -> list[Json]:
    return [
        {"kind": marker.kind, "row": marker.row + 1}
        | ({"next": marker.row + 1 + marker.heading} if marker.heading else {})
        for marker in board.markers
    ]


def read_markers(fields: Fields) -> tuple[Marker, ...]:
    return tuple(_read_marker(Fields(item)) for item in fields.items("markers"))


def _read_marker(fields: Fields) -> Marker:
    kind: MarkerKind = fields.word("kind", get_args(MarkerKind))
    row = fields.index("row", ROW_COUNT)
    if kind != "mountain":
        return Marker(kind, row)
    return Marker(kind, row, fields.index("next", ROW_COUNT, default=row or 2) - row)


def write_turn(turn: Turn) -> Json:
    optional = {
        "flipped": [pick.seat + 1 for pick in turn.picks if pick.flipped],
        "specials": [{"after": action.after} | write_action(action) for action in turn.actions],
        "rows_chosen": [row + 1 for row in turn.rows_chosen],
    }
    return {"cards": list(turn.revealed)} | {key: value for key, value in optional.items() if value}


def read_turn(value: object, seats: int) -> Turn:
    """A turn as it is stated. Its picks are the cards revealed, before any Replace."""
    fields = Fields(value)
    cards = fields.numbers("cards", required=True)
    if len(cards) != seats:
        raise RecordError(
            gettext_noop("A turn needs one card from each of the %(seats)d seats, not %(n)d."),
            seats=seats,
            n=len(cards),
        )
    flipped = fields.indexes("flipped", seats)
    return Turn(
        tuple(Pick(seat, card, seat in flipped) for seat, card in enumerate(cards)),
        fields.indexes("rows_chosen", ROW_COUNT),
        tuple(_read_timed_action(Fields(item), seats) for item in fields.items("specials")),
    )


def write_action(action: TeamAction) -> Json:
    details = {
        "card": action.card,
        "row": None if action.row is None else action.row + 1,
        "order": list(action.order),
    }
    stated = {key: value for key, value in details.items() if value}
    return {"seat": action.seat + 1, "special": action.special, **stated}


def read_action(fields: Fields, seat: int, after: int = 0) -> TeamAction:
    special: Any = fields.word("special", (*KINDS, "lift-stop"))
    names_a_row = special in (*NAME_A_ROW, "lift-stop")
    return TeamAction(
        after,
        seat,
        special,
        card=fields.number("card") if special in NAME_A_CARD else None,
        row=fields.index("row", ROW_COUNT) if names_a_row else None,
        order=fields.numbers("order", required=True) if special == "sort" else (),
    )


def move_of(action: TeamAction) -> UseSpecial | LiftStop:
    if action.special == "lift-stop":
        assert action.row is not None
        return LiftStop(action.seat, action.row)
    return UseSpecial(action.seat, action.special, action.card, action.row, action.order)


def _read_timed_action(fields: Fields, seats: int) -> TeamAction:
    return read_action(fields, fields.index("seat", seats), fields.number("after", default=0))
