"""The legal uses of a special card, worked out from a seat's view."""

from itertools import chain

from games.engine.moves import Special, UseSpecial
from games.engine.view import SeatView


def uses_of(view: SeatView, special: Special) -> tuple[UseSpecial, ...]:
    """Every way for the viewer to use this card now. Any order serves Sort; one is listed."""
    seat, board = view.seat, view.board
    if seat is None or view.phase != "team" or special not in view.specials:
        return ()
    placement = view.game.placement
    free = placement.takeable(board)
    roomy = [row for row in free if not placement.is_full(board, row)]
    team_cards = [pick.card for pick in view.queue if pick.seat != view.seats - 1]

    targets: list[tuple[int | None, int | None]]
    match special:
        case "take-7" | "stop":
            targets = [(None, row) for row in range(len(board.rows)) if not board.has(special, row)]
        case "replace":
            is_waiting = any(pick.seat == seat for pick in view.queue)
            targets = [(card, None) for card in view.hand if is_waiting]
        case "insert":
            targets = [(card, row) for card in team_cards for row in roomy]
        case "push":
            movable = chain(*(board.rows[row] for row in free if len(board.rows[row]) > 1))
            targets = [(c, row) for c in movable for row in roomy if c not in board.rows[row]]
        case "first" | "last":
            targets = [(card, None) for card in team_cards]
        case "sort":
            return (UseSpecial(seat, special, order=tuple(pick.card for pick in view.queue)),)
    return tuple(UseSpecial(seat, special, card, row) for card, row in targets)
