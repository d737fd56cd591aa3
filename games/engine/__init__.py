"""The rules of 6 nimmt!: pure and immutable. Seats and rows count from 0 here.

Only the record reader needs more than the standard library: charset-normalizer.
"""

from games.engine.board import Board, Marker, Spot
from games.engine.cards import Cards, Deck, heads
from games.engine.errors import EngineError, IllegalDeal, IllegalMove, InvalidRules
from games.engine.events import Event
from games.engine.game import Game, game_for
from games.engine.moves import (
    MOVE_TYPES,
    Deal,
    DraftCard,
    LiftStop,
    Move,
    Pick,
    PlaceAll,
    PlaceNext,
    SeatMove,
    Special,
    TakeBack,
    TakeRow,
    UseSpecial,
)
from games.engine.play import apply, events_between, new_match, shuffle
from games.engine.rules import Rules
from games.engine.state import EarlierDeal, Phase, State, Story, TeamAction, Turn
from games.engine.view import SeatView, view_for

__all__ = [
    "MOVE_TYPES",
    "Board",
    "Cards",
    "Deal",
    "Deck",
    "DraftCard",
    "EarlierDeal",
    "EngineError",
    "Event",
    "Game",
    "IllegalDeal",
    "IllegalMove",
    "InvalidRules",
    "LiftStop",
    "Marker",
    "Move",
    "Phase",
    "Pick",
    "PlaceAll",
    "PlaceNext",
    "Rules",
    "SeatMove",
    "SeatView",
    "Special",
    "Spot",
    "State",
    "Story",
    "TakeBack",
    "TakeRow",
    "TeamAction",
    "Turn",
    "UseSpecial",
    "apply",
    "events_between",
    "game_for",
    "heads",
    "new_match",
    "shuffle",
    "view_for",
]
