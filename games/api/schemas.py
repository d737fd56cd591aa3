"""What the API takes and gives. Seats and rows count from 1."""

from datetime import datetime
from typing import Any, Generic, Literal, TypeVar

from ninja import Field, Schema
from pydantic import StrictBool, StrictInt

Item = TypeVar("Item")


class Error(Schema):
    error: str = Field(description="A code that never changes.")
    message: str = Field(description="For people, in the language of Accept-Language.")


class Paging(Schema):
    page: int = Field(1, ge=1, le=1_000_000)
    size: int = Field(50, ge=1, le=100)


class Page(Schema, Generic[Item]):
    items: list[Item]
    next: str | None = Field(description="The path of the next page, if there is one.")


class Account(Schema):
    id: int
    name: str
    is_program: bool


class Answer(Schema):
    """An answer of the bot protocol, with the `decision` of the `ask` that it answers."""

    decision: str = Field(pattern=r"^[0-9]{1,18}\.[0-9]{1,9}\.(card|row|draft)$")
    card: StrictInt | None = Field(None, ge=1, le=104)
    row: StrictInt | None = Field(None, ge=1, le=4)
    flipped: StrictBool = False


class Stored(Schema):
    stored: Literal[True] = True


class Player(Schema):
    seat: int
    name: str
    played_by: str = Field(description="person, program, buffalo, or bot: and its level.")
    heads: int | None
    place: int | None
    abandoned: bool
    rating_change: float | None


class Match(Schema):
    id: str
    status: str
    origin: str
    rules: dict[str, Any]
    rated: bool
    voided: bool
    started_at: datetime
    ended_at: datetime | None
    your_seat: int | None
    players: list[Player]


class Ranked(Schema):
    rank: int
    id: int
    name: str
    rating: int
    matches: int


class Standing(Schema):
    rank: int | None = Field(description="None until a round is over.")
    name: str
    status: str
    points: float
    heads: int
    rounds_played: int
