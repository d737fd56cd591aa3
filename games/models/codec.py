"""The engine's values as JSON text. Field names are a stored format: add, but never rename."""

import msgspec

from games.engine import MOVE_TYPES, Move, State

_state_decoder = msgspec.json.Decoder(State)
_move_decoders = {kind: msgspec.json.Decoder(move) for kind, move in MOVE_TYPES.items()}


def encode(value: State | Move) -> str:
    return msgspec.json.encode(value).decode()


def decode_state(text: str) -> State:
    return _state_decoder.decode(text)


def decode_move(kind: str, text: str) -> Move:
    return _move_decoders[kind].decode(text)
