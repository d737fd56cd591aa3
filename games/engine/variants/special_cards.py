"""The eight special cards that a team may use against the buffalo."""

from collections.abc import Callable
from dataclasses import replace

from games.engine.board import Board, Marker, Spot
from games.engine.cards import ROW_CAPACITY, put, with_card, without
from games.engine.errors import IllegalMove, gettext_noop
from games.engine.events import Event, Events
from games.engine.moves import NAME_A_CARD, NAME_A_ROW, LiftStop, Pick, Special, UseSpecial
from games.engine.placement import Placement
from games.engine.state import State, TeamAction
from games.engine.turns import check_in_hand, check_row, tell

COPIES = 2
FACE_UP = 2


class SpecialPlacement(Placement):
    """Classic placement on a board where rows may be stopped or lengthened."""

    def spots(self, board: Board, card: int) -> list[Spot]:
        return [spot for spot in super().spots(board, card) if not board.has("stop", spot.row)]

    def takeable(self, board: Board) -> tuple[int, ...]:
        return tuple(row for row in super().takeable(board) if not board.has("stop", row))

    def can_mark(self, markers: tuple[Marker, ...]) -> bool:
        kinds = {marker.kind for marker in markers}
        return kinds <= {"stop", "take-7"} and len(set(markers)) == len(markers)

    def capacity(self, board: Board, row: int) -> int:
        return ROW_CAPACITY + board.has("take-7", row)

    def aftermath(self, board: Board, seat: int, row: int, took: bool) -> tuple[Board, Events]:
        return board.without_marker("take-7", row) if took else board, ()


def use_special(state: State, move: UseSpecial, placement: Placement) -> State:
    if move.special not in state.specials[:FACE_UP]:
        raise IllegalMove(gettext_noop("That special card is not face up."))
    move = _without_stray_details(move)
    own = state.turns[-1].cards[move.seat] if move.special == "replace" else None
    action = TeamAction(
        _placed(state), move.seat, move.special, move.card, move.row, move.order, own
    )
    state = _noted(state, action)
    used = state.specials.index(move.special)
    state = replace(state, specials=state.specials[:used] + state.specials[used + 1 :])
    return EFFECTS[move.special](state, move, placement)


def lift_stop(state: State, move: LiftStop) -> State:
    if not state.board.has("stop", check_row(move.row)):
        raise IllegalMove(gettext_noop("Row %(row)d is not stopped."), row=move.row + 1)
    state = _noted(state, TeamAction(_placed(state), move.seat, "lift-stop", row=move.row))
    board = state.board.without_marker("stop", move.row)
    return tell(state, board, (Event("lifted", move.seat, row=move.row),))


def _without_stray_details(move: UseSpecial) -> UseSpecial:
    """Drop what this kind of card does not ask for, so that nothing unchecked is passed on."""
    return replace(
        move,
        card=move.card if move.special in NAME_A_CARD else None,
        row=move.row if move.special in NAME_A_ROW else None,
        order=move.order if move.special == "sort" else (),
    )


def _placed(state: State) -> int:
    return state.seats - len(state.queue)


def _noted(state: State, action: TeamAction) -> State:
    turn = replace(state.turns[-1], actions=(*state.turns[-1].actions, action))
    return replace(state, turns=(*state.turns[:-1], turn))


def _used(state: State, move: UseSpecial, taken_back: int | None = None) -> Event:
    order = tuple(pick.card for pick in state.queue)
    return Event(
        "special",
        move.seat,
        move.card,
        move.row,
        neighbour=taken_back,
        cards=order,
        special=move.special,
    )


def _mark(state: State, move: UseSpecial, placement: Placement) -> State:
    marker = Marker("stop" if move.special == "stop" else "take-7", check_row(move.row))
    if marker in state.board.markers:
        raise IllegalMove(gettext_noop("Row %(row)d has that card already."), row=marker.row + 1)
    return tell(
        state, state.board.with_markers(*state.board.markers, marker), (_used(state, move),)
    )


def _replace(state: State, move: UseSpecial, placement: Placement) -> State:
    old = next((pick for pick in state.queue if pick.seat == move.seat), None)
    if old is None:
        raise IllegalMove(gettext_noop("Your card has been placed already."))
    new = Pick(move.seat, check_in_hand(state.hands[move.seat], move.card))
    hand = with_card(without(state.hands[move.seat], new.card), old.card)
    turn = replace(state.turns[-1], picks=put(state.turns[-1].picks, move.seat, new))
    state = replace(
        state,
        hands=put(state.hands, move.seat, hand),
        queue=put(state.queue, state.queue.index(old), new),
        turns=(*state.turns[:-1], turn),
    )
    return tell(state, state.board, (_used(state, move, taken_back=old.card),))


def _insert(state: State, move: UseSpecial, placement: Placement) -> State:
    pick = _waiting_team_card(state, move.card)
    state = replace(state, queue=tuple(other for other in state.queue if other != pick))
    return _slip_in(state, move, pick, state.board, placement)


def _push(state: State, move: UseSpecial, placement: Placement) -> State:
    rows = state.board.rows
    source = next((row for row, cards in enumerate(rows) if move.card in cards), None)
    if source is None or move.card is None:
        raise IllegalMove(gettext_noop("Choose a card that lies in a row."))
    _check_not_stopped(state.board, source)
    if source == move.row:
        raise IllegalMove(gettext_noop("Push moves a card to another row."))
    if len(rows[source]) == 1:
        raise IllegalMove(gettext_noop("That would leave row %(row)d empty."), row=source + 1)
    board = state.board.with_row(source, without(rows[source], move.card))
    return _slip_in(state, move, Pick(move.seat, move.card), board, placement)


def _slip_in(
    state: State, move: UseSpecial, pick: Pick, board: Board, placement: Placement
) -> State:
    row = check_row(move.row)
    _check_not_stopped(board, row)
    if placement.is_full(board, row):
        raise IllegalMove(gettext_noop("Row %(row)d is full."), row=row + 1)
    cards = with_card(board.rows[row], pick.card)
    pushed = move.special == "push"
    placed = Event("placed", pick.seat, pick.card, row, "push" if pushed else "insert", cards=cards)
    return tell(state, board.with_row(row, cards), (_used(state, move), placed))


def _first_or_last(state: State, move: UseSpecial, placement: Placement) -> State:
    pick = _waiting_team_card(state, move.card)
    others = tuple(other for other in state.queue if other != pick)
    state = replace(state, queue=(pick, *others) if move.special == "first" else (*others, pick))
    return tell(state, state.board, (_used(state, move),))


def _sort(state: State, move: UseSpecial, placement: Placement) -> State:
    waiting = {pick.card: pick for pick in state.queue}
    if sorted(move.order) != sorted(waiting):
        raise IllegalMove(gettext_noop("Sort needs each waiting card exactly once."))
    state = replace(state, queue=tuple(waiting[card] for card in move.order))
    return tell(state, state.board, (_used(state, move),))


def _waiting_team_card(state: State, card: int | None) -> Pick:
    for pick in state.queue:
        if pick.card == card and pick.seat != state.seats - 1:
            return pick
    raise IllegalMove(gettext_noop("Choose one of the team's cards that is not yet placed."))


def _check_not_stopped(board: Board, row: int) -> None:
    if board.has("stop", row):
        raise IllegalMove(gettext_noop("Row %(row)d is stopped."), row=row + 1)


EFFECTS: dict[Special, Callable[[State, UseSpecial, Placement], State]] = {
    "take-7": _mark,
    "stop": _mark,
    "replace": _replace,
    "insert": _insert,
    "push": _push,
    "first": _first_or_last,
    "last": _first_or_last,
    "sort": _sort,
}
