"""The one way in: start a match, shuffle, apply a move."""

from dataclasses import replace
from random import Random

from games.engine.errors import IllegalMove, gettext_noop
from games.engine.events import Event, Events
from games.engine.game import Game, game_for
from games.engine.moves import Deal, DraftCard, Move, Pick, SeatMove, TakeBack, TakeRow
from games.engine.rules import Rules
from games.engine.state import REMEMBERED_DEALS, EarlierDeal, Phase, State
from games.engine.turns import ask

PHASE_OF: dict[type[Move], Phase] = {
    Deal: "deal",
    DraftCard: "draft",
    Pick: "card",
    TakeBack: "card",
    TakeRow: "row",
}
WAITING_FOR: dict[Phase, str] = {
    "deal": gettext_noop("The cards have not been dealt yet."),
    "draft": gettext_noop("That move is not possible now: the cards are being drafted."),
    "card": gettext_noop("That move is not possible now: everyone is picking a card."),
    "row": gettext_noop("That move is not possible now: a row must be chosen first."),
    "team": gettext_noop("That move is not possible now: the revealed cards must be placed."),
    "over": gettext_noop("The match is over."),
}


def new_match(rules: Rules, seats: int) -> State:
    """A match that waits for its first `Deal`. `seats` includes the buffalo's."""
    rules.check_seats(seats)
    return State(rules, seats)


def shuffle(state: State, random: Random) -> Deal:
    """The next deal. The caller brings the randomness, and applies the move."""
    return game_for(state.rules, state.seats).dealing.shuffle(state.seats, random)


def apply(state: State, move: Move) -> State:
    """The state after a move; an illegal one raises an `EngineError`.

    >>> state = new_match(Rules(), 2)
    >>> state = apply(state, Deal(((12,), (37,), (43,), (58,)), ((14, 99), (44, 60))))
    >>> apply(apply(state, Pick(0, 14)), Pick(1, 44)).board.rows
    ((12, 14), (37,), (43, 44), (58,))
    """
    game = game_for(state.rules, state.seats)
    if PHASE_OF.get(type(move), "team") != state.phase:
        raise IllegalMove(WAITING_FOR[state.phase])
    if isinstance(move, Deal):
        return _after_dealing(game, game.dealing.begin(_cleared(state), move))
    _check_seat(game, state, move)
    if state.phase == "draft":
        return _after_dealing(game, game.dealing.answer(state, move))
    *_, state = game.turns.steps(state, move)
    return state if state.awaited else _after_turn(game, state)


def events_between(before: State, after: State) -> Events:
    """What happened from one state to the next."""
    if before.phase == "draft":
        (card,) = set(after.hands[before.awaited[0]]) & set(before.pool)
        return (Event("drafted", before.awaited[0], card),)
    if after.story is None or after.story == before.story:
        return ()
    already_told = len(before.story.events) if before.queue and before.story else 0
    return after.story.events[already_told:]


def _check_seat(game: Game, state: State, move: SeatMove) -> None:
    if move.seat not in game.turns.players(state):
        raise IllegalMove(gettext_noop("No player sits in seat %(seat)d."), seat=move.seat + 1)
    if state.phase != "card" and move.seat not in state.awaited:
        raise IllegalMove(gettext_noop("That is another player's decision."))


def _cleared(state: State) -> State:
    earlier = state.earlier_deals
    if state.turns and not state.rules.fan_card:
        earlier = (*earlier, EarlierDeal.of(state.opening.rows, state.turns))
    return State(
        state.rules,
        state.seats,
        decision=state.decision,
        scores=state.scores,
        deal_number=state.deal_number + 1,
        taken=((),) * state.seats,
        story=state.story,
        earlier_deals=earlier[-REMEMBERED_DEALS:],
    )


def _after_dealing(game: Game, state: State) -> State:
    return game.turns.begin(state) if state.phase == "deal" else state


def _after_turn(game: Game, state: State) -> State:
    over = game.outcome.ends_match(state)
    if not over and len(state.turns) < state.length:
        return game.turns.begin(state)
    state = replace(state, scores=(*state.scores, game.outcome.deal_heads(state)))
    return ask(state, "over" if over else "deal")
