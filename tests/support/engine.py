"""Random play under any rules, and states that a seat cannot tell apart."""

from dataclasses import replace
from itertools import chain, product

from games.engine import (
    EngineError,
    InvalidRules,
    LiftStop,
    Pick,
    PlaceAll,
    PlaceNext,
    Rules,
    TakeBack,
    UseSpecial,
    apply,
    game_for,
    new_match,
    shuffle,
    view_for,
)
from games.engine.rules import CHOICES
from games.engine.variants.special_cards import FACE_UP


def legal_rules(**fixed):
    """Every legal mix of the options that are not numbers."""
    keys = [key for key in CHOICES if key not in fixed]
    for values in product(*(CHOICES[key] for key in keys)):
        options = dict(zip(keys, values, strict=True)) | fixed
        try:
            yield Rules.of(options)
        except InvalidRules:
            continue


def seat_counts(rules):
    """The numbers of seats, the buffalo's included, that these rules serve."""
    return range(2, 8 if rules.coop else 7 if rules.dealing == "draft" else 11)


def random_match(rules, seats, random):
    """Play a whole match at random, yielding each move and the state after it."""
    state = new_match(rules, seats)
    while state.phase != "over":
        move = random_move(state, random)
        state = apply(state, move)
        yield move, state


def random_move(state, random):
    """Any legal move: deals, take-backs, flips and special cards included."""
    if state.phase == "deal":
        return shuffle(state, random)
    if state.picks and random.random() < 0.1:
        return TakeBack(random.choice(state.picks).seat)
    seat = random.choice(state.awaited)
    if state.phase == "team":
        return _team_move(state, seat, random)
    if state.phase == "card":
        card = random.choice(state.hands[seat])
        may_flip = card in game_for(state.rules, state.seats).turns.flippable(state, seat)
        return Pick(seat, card, may_flip and random.random() < 0.3)
    return random.choice(view_for(state, seat).choices())


def _team_move(state, seat, random):
    waiting = [pick.card for pick in state.queue]
    row = random.randrange(4)
    move = LiftStop(seat, row)
    if state.specials and random.random() < 0.5:
        special = random.choice(state.specials[:FACE_UP])
        cards = {"replace": state.hands[seat], "push": [*chain(*state.board.rows)]}
        card = random.choice(cards.get(special) or waiting)
        move = UseSpecial(seat, special, card, row, tuple(random.sample(waiting, len(waiting))))
    try:
        apply(state, move)
    except EngineError:
        return PlaceAll(seat) if random.random() < 0.2 else PlaceNext(seat)
    return move


def rearranged(state, seat, random):
    """A state that differs only in what `seat` (None: an onlooker) cannot see.

    Hidden hands, the buffalo's pile and the undealt cards are dealt anew, the face-down
    special cards are shuffled, and the others pick again.
    """
    game = game_for(state.rules, state.seats)
    players = game.turns.players(state)
    hands_open = state.rules.hands == "open" or state.practising
    hidden = [
        other
        for other in range(len(state.hands))
        if other not in players or not (hands_open or other == seat)
    ]
    shown = [hand for other, hand in enumerate(state.hands) if other not in hidden]
    # Everyone saw where a card went that Replace took back.
    known = {action.taken_back for turn in state.turns for action in turn.actions}
    known.update(*state.board.rows, *state.taken, *shown, state.pool)
    known.update(pick.card for pick in state.queue)
    unseen = [card for card in game.deck.cards if card not in known]
    random.shuffle(unseen)
    hands = list(state.hands)
    for other in hidden:
        hand = [card if card in known else unseen.pop() for card in hands[other]]
        hands[other] = tuple(sorted(hand) if other in players else hand)
    face_down = state.specials[FACE_UP:]
    specials = state.specials[:FACE_UP] + tuple(random.sample(face_down, len(face_down)))
    state = replace(state, hands=tuple(hands), specials=specials)
    picks = [
        pick if pick.seat == seat else _another_pick(state, pick, random) for pick in state.picks
    ]
    return replace(state, picks=tuple(random.sample(picks, len(picks))))


def _another_pick(state, pick, random):
    card = random.choice(state.hands[pick.seat])
    may_flip = card in game_for(state.rules, state.seats).turns.flippable(state, pick.seat)
    return Pick(pick.seat, card, may_flip and random.random() < 0.5)
