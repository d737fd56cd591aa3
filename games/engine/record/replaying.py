"""Finds the engine's moves for the turns that a record or a request states."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from games.engine.cards import HAND_SIZE, Cards
from games.engine.errors import EngineError, gettext_noop
from games.engine.game import game_for
from games.engine.moves import Move, Pick, PlaceAll, PlaceNext, Special, TakeRow
from games.engine.play import apply
from games.engine.record.errors import RecordError, located
from games.engine.record.fields import Fields
from games.engine.record.notation import move_of, read_turn
from games.engine.state import State, Turn


class SpareRow(RecordError):
    """A turn names more rows than were chosen."""


@dataclass(frozen=True, slots=True)
class Replay:
    """A state, and the moves that led to it."""

    state: State
    moves: tuple[Move, ...] = ()

    def then(self, move: Move) -> "Replay":
        return Replay(apply(self.state, move), (*self.moves, move))


def read_turns(deal: Fields, number: int, seats: int) -> tuple[Turn, ...]:
    with located(number):
        stated = deal.items("turns")
    turns = []
    for turn_number, value in enumerate(stated, 1):
        with located(number, turn_number):
            if turn_number > HAND_SIZE:
                raise RecordError(gettext_noop("A deal has at most ten turns."))
            turns.append(read_turn(value, seats))
    return tuple(turns)


def cards_shown(turns: Sequence[Turn], state: State, rows: Sequence[Cards]) -> tuple[Cards, ...]:
    """What each seat must have held. An impossible card is left out, for its turn to refuse."""
    free = set(game_for(state.rules, state.seats).deck.cards).difference(*rows)
    hands: list[list[int]] = [[] for _ in range(state.seats)]
    for turn in turns:
        swapped_in = [(a.seat, a.card) for a in turn.actions if a.special == "replace"]
        for seat, card in chain(enumerate(turn.cards), swapped_in):
            if card is not None and card in free and len(hands[seat]) < HAND_SIZE:
                free.remove(card)
                hands[seat].append(card)
    return tuple(map(tuple, hands))


def specials_shown(turns: Sequence[Turn]) -> tuple[Special, ...]:
    """The special cards in the order of their use, which is an order they could be drawn in."""
    return tuple(a.special for turn in turns for a in turn.actions if a.special != "lift-stop")


def play_turn(replay: Replay, turn: Turn, *, waiting: int | None = None) -> Replay:
    """Play a turn whole or, given `waiting`, up to a row choice or until so many cards wait."""
    state = replay.state
    if state.phase == "over":
        raise RecordError(gettext_noop("The match was over before this turn."))
    if state.phase == "draft":
        raise RecordError(gettext_noop("The draft is not finished."))
    if state.phase == "deal":
        raise RecordError(gettext_noop("The hands were played out before this turn."))
    players = game_for(state.rules, state.seats).turns.players(state)
    for pick in turn.picks:
        _check_held(state, turn, pick, from_pile=pick.seat not in players)
    for seat in players:
        replay = replay.then(turn.picks[seat])
    try:
        return _place(replay, turn, waiting, forced_rows_stated=True)
    except EngineError as refusal:
        if len(players) == state.seats:
            raise
        # The buffalo's row is no choice, so a record may leave it out.
        try:
            return _place(replay, turn, waiting, forced_rows_stated=False)
        except SpareRow:
            raise refusal from None


def _check_held(state: State, turn: Turn, pick: Pick, *, from_pile: bool) -> None:
    hand, deck = state.hands[pick.seat], game_for(state.rules, state.seats).deck
    if pick.card not in deck.cards:
        raise RecordError(
            gettext_noop("There is no card %(card)d: the deck runs from 1 to %(highest)d."),
            card=pick.card,
            highest=deck.highest,
        )
    if pick.card in chain(*state.board.rows, *state.taken, turn.cards[: pick.seat]):
        raise RecordError(gettext_noop("Card %(card)d appears twice."), card=pick.card)
    if pick.card not in hand:
        raise RecordError(
            gettext_noop("Card %(card)d is not in the hand of seat %(seat)d."),
            seat=pick.seat + 1,
            card=pick.card,
        )
    if from_pile and pick != Pick(pick.seat, hand[0]):
        raise RecordError(
            gettext_noop("The buffalo must reveal the top card of its pile, %(card)d."),
            card=hand[0],
        )


def _place(replay: Replay, turn: Turn, waiting: int | None, *, forced_rows_stated: bool) -> Replay:
    rows, actions = list(turn.rows_chosen), list(turn.actions)
    rows_seen = 0
    while True:
        state = replay.state
        for forced in state.turns[-1].rows_chosen[rows_seen:]:
            rows_seen += 1
            if forced_rows_stated and (not rows or rows.pop(0) != forced):
                raise RecordError(
                    gettext_noop("The buffalo must take row %(row)d."), row=forced + 1
                )
        if state.phase == "row" and rows:
            replay = replay.then(TakeRow(state.awaited[0], rows.pop(0)))
            rows_seen += 1
        elif state.phase != "team" or (not actions and len(state.queue) == waiting):
            break
        elif actions and actions[0].after == state.seats - len(state.queue):
            replay = replay.then(move_of(actions.pop(0)))
        else:
            replay = replay.then(PlaceNext(0) if actions or waiting else PlaceAll(0))
    if state.phase == "row" and waiting is None:
        raise RecordError(
            gettext_noop('Card %(card)d fits nowhere, but "rows_chosen" names no row for it.'),
            card=state.queue[0].card,
        )
    if actions:
        raise RecordError(
            gettext_noop('The special card "%(special)s" cannot be used at that moment.'),
            special=actions[0].special,
        )
    if rows:
        raise SpareRow(gettext_noop('"rows_chosen" has more entries than cards fitted nowhere.'))
    return replay
