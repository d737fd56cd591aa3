"""Reads a record and checks it, move by move."""

import re
from dataclasses import dataclass

from games.engine.cards import HAND_SIZE
from games.engine.errors import gettext_noop, quote
from games.engine.moves import KINDS, Deal, DraftCard, Move
from games.engine.play import new_match
from games.engine.record.errors import RecordError, located
from games.engine.record.fields import Fields, one_of
from games.engine.record.notation import FORMAT, read_markers, read_rules
from games.engine.record.notes import covered_moves
from games.engine.record.replaying import (
    Replay,
    cards_shown,
    play_turn,
    read_turns,
    specials_shown,
)
from games.engine.record.text import parse_json
from games.engine.rules import Rules
from games.engine.state import State, Turn

MAX_DEALS = 200
MAX_NAME_LENGTH = 200
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Record:
    """A checked record. Unless `hands_known`, a hand holds only the cards played from it."""

    rules: Rules
    seats: tuple[str, ...]
    moves: tuple[Move, ...]
    final: State
    hands_known: bool
    covered: frozenset[int]  # Indexes of the moves that a bot or the clock made for a player.


def read_record(data: bytes) -> Record:
    """Replay a record's text; a malformed or illegal one raises `RecordError`."""
    with located():
        fields = Fields(parse_json(data))
        fields.word("format", [FORMAT])
        rules = read_rules(fields)
        seats = tuple(map(_read_name, fields.items("seats", required=True)))
        state = new_match(rules, len(seats))
        deals = fields.items("deals", required=True)
        if not 1 <= len(deals) <= MAX_DEALS:
            raise RecordError(gettext_noop("A record holds 1 to %(n)d deals."), n=MAX_DEALS)
    moves: list[Move] = []
    covered: set[int] = set()
    players = len(seats) - rules.extra_seats
    for deal in deals:
        replay = _play_deal(state, deal)
        state = replay.state
        covered.update(len(moves) + at for at in covered_moves(deal, replay.moves, players))
        moves += replay.moves
    dealt = (move for move in moves if isinstance(move, Deal))
    hands_known = all(deal.length is None for deal in dealt)
    return Record(rules, seats, tuple(moves), state, hands_known, frozenset(covered))


def _read_name(value: object) -> str:
    if not isinstance(value, str) or len(value) > MAX_NAME_LENGTH:
        raise RecordError(
            gettext_noop("A seat's name must be text of at most %(n)d characters, not %(value)s."),
            n=MAX_NAME_LENGTH,
            value=quote(value),
        )
    return UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", value).strip()


def _play_deal(state: State, value: object) -> Replay:
    number = state.deal_number + 1
    if state.phase not in ("deal", "over"):
        with located(state.deal_number, state.turn_number or None):
            raise RecordError(gettext_noop("The deal is unfinished, but another deal follows."))
    with located(number):
        if state.phase == "over":
            raise RecordError(gettext_noop("The match was over before this deal."))
        fields = Fields(value)
    turns = read_turns(fields, number, state.seats)
    with located(number):
        drafted = state.rules.dealing == "draft" and "draft" in fields
        replay = (
            _draft(state, fields) if drafted else Replay(state).then(_deal(state, fields, turns))
        )
    for turn_number, turn in enumerate(turns, 1):
        with located(number, turn_number):
            replay = play_turn(replay, turn)
    return replay


def _deal(state: State, fields: Fields, turns: tuple[Turn, ...]) -> Deal:
    rows = fields.lists("rows", required=True)
    hands = fields.lists("hands") if "hands" in fields else cards_shown(turns, state, rows)
    whole = "hands" in fields or all(len(hand) == HAND_SIZE for hand in hands)
    if not (rows or hands):
        raise RecordError(gettext_noop("There must be 4 rows, not %(n)d."), n=0)
    specials = tuple(one_of("specials", item, KINDS) for item in fields.items("specials"))
    return Deal(
        rows,
        hands,
        specials if "specials" in fields else specials_shown(turns),
        None if whole else HAND_SIZE,
        read_markers(fields),
    )


def _draft(state: State, fields: Fields) -> Replay:
    replay = Replay(state).then(Deal())
    for card in fields.numbers("draft"):
        if replay.state.phase != "draft":
            raise RecordError(gettext_noop("The draft goes on after every hand is full."))
        replay = replay.then(DraftCard(replay.state.awaited[0], card))
    hands = tuple(tuple(sorted(hand)) for hand in fields.lists("hands"))
    if "hands" in fields and hands != replay.state.hands:
        raise RecordError(gettext_noop("The hands are not those that were drafted."))
    if "rows" in fields and fields.lists("rows") != replay.state.board.rows:
        raise RecordError(gettext_noop("The rows must be the four undrafted cards, lowest first."))
    return replay
