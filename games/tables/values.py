"""A table as plain values. Nothing here is secret from those who may look at the table."""

from dataclasses import dataclass, field
from datetime import datetime

from msgspec import Struct

from accounts.models.users import marked_name
from games.engine import Rules
from games.models import Match, Table
from games.models.matches import PLAYED_ALONE, PROGRAM
from games.models.tables import SLOW_CLOCKS


@dataclass(frozen=True, slots=True)
class TableOptions:
    rules: Rules = field(default_factory=Rules)
    size: int = 4
    listed: bool = False
    clock: int | None = None
    hints: bool = True
    tracker: bool = False
    rated: bool = False
    spectators: bool = True
    chat: str = Table.Chat.FREE
    takeovers: bool = False

    @property
    def is_slow(self) -> bool:
        return self.clock is not None and self.clock >= SLOW_CLOCKS.start

    @property
    def allows_programs(self) -> bool:
        return not (self.rated or self.is_slow)

    @property
    def allows_takeovers(self) -> bool:
        return self.takeovers and self.spectators and not self.rated


class SeatInfo(Struct, frozen=True):
    """See `Seat`. `name` is a person's or a bot's own; `seat_names` gives what a page shows."""

    id: int
    position: int
    user_id: int | None
    name: str
    is_guest: bool = False
    bot: str = ""
    online: bool = False
    timeouts: int = 0
    covered: bool = False
    left: bool = False
    has_agreed: bool = True  # to the next match: by sitting down, and anew after each one
    matches: int = 0
    wins: int = 0
    heads: int = 0
    bot_picked: bool = False  # its person is back, and the locked card is still the bot's choice
    cheapest_row: bool = False
    claimant_id: int | None = None
    claimant_name: str = ""
    is_program: bool = False

    @property
    def mark(self) -> str:
        """What it is drawn as: a bot's level, a program, or nothing for a person."""
        return PROGRAM if self.is_program else self.bot

    @property
    def marked_name(self) -> str:
        return marked_name(self.name, is_program=self.is_program)

    @property
    def is_person(self) -> bool:
        return self.user_id is not None and not self.is_program

    @property
    def is_automatic(self) -> bool:
        """Whether a bot makes this seat's moves, as its owner or as cover."""
        return self.covered or self.user_id is None


class ChatLine(Struct, frozen=True):
    id: int
    author_id: int
    name: str
    text: str
    phrase: str


class PlayerResult(Struct, frozen=True):
    """What the engine does not know about one seat's finished match."""

    abandoned: bool
    rating_change: float | None


class MatchInfo(Struct, frozen=True):
    id: int
    slug: str
    origin: str
    step: int
    results: tuple[PlayerResult, ...]
    embargoed: bool = False


class TableInfo(Struct, frozen=True):
    id: int
    code: str
    version: int
    status: str
    options: TableOptions
    host_id: int | None
    locked: bool
    paused: bool
    deadline: datetime | None
    seats: tuple[SeatInfo, ...]
    match: MatchInfo | None  # None in the lobby
    chat: tuple[ChatLine, ...]
    removed: tuple[tuple[int, str], ...] = ()  # in the lobby: each id and name that was sent away
    unseated: tuple[tuple[int, str], ...] = ()  # and each that lost its seat at the latest start
    # From the site's policy.
    chat_on_site: bool = True
    members_only: bool = False
    # See `games.tables.arranged`.
    home: str = ""
    topic: str = ""

    @property
    def is_arranged(self) -> bool:
        return bool(self.home)

    @property
    def is_daily(self) -> bool:
        """Its result follows from its one person's choices alone."""
        return self.match is not None and self.match.origin == Match.Origin.DAILY

    @property
    def hides_cards(self) -> bool:
        """Its match is over, and other tables are still playing the same cards."""
        if self.match is None or self.match.origin in PLAYED_ALONE:
            return False
        return self.status == Table.Status.FINISHED and self.match.embargoed

    def seat_of(self, user_id: int | None) -> SeatInfo | None:
        for seat in self.seats:
            if seat.user_id == user_id and user_id is not None:
                return seat
        return None

    def seat_claimed_by(self, user_id: int | None) -> SeatInfo | None:
        return next((s for s in self.seats if user_id and s.claimant_id == user_id), None)

    def is_away(self, seat: SeatInfo) -> bool:
        """Between the moves of a slow game, nobody is expected to be connected.

        A program's seat is never `online`, so that it keeps no table listed or open.
        """
        return not (seat.mark or seat.online or self.options.is_slow)

    @property
    def acting_host_id(self) -> int | None:
        """The host or, while the host is away, the first person who is here."""
        if self.is_arranged:
            return None
        # A slow table goes on without its host, unless it is paused or its match is over.
        if self.options.is_slow and not self.paused and self.status != Table.Status.FINISHED:
            return self.host_id
        here = [seat.user_id for seat in self.seats if seat.online and not seat.left]
        return self.host_id if self.host_id in here or not here else here[0]

    def is_host(self, user_id: int | None) -> bool:
        seat = self.seat_of(user_id)
        return seat is not None and not seat.left and user_id in (self.host_id, self.acting_host_id)

    def is_own_host(self, user_id: int | None) -> bool:
        """The host in person: a stand-in keeps the game going, but may be any stranger."""
        return self.is_host(user_id) and user_id == self.host_id

    @property
    def not_ready(self) -> tuple[SeatInfo, ...]:
        """Those whom a rated match waits for: nobody is rated unless they are here and agree."""
        staying = (seat for seat in self.seats if seat.user_id and not seat.left)
        late = (seat for seat in staying if self.is_away(seat) or not seat.has_agreed)
        return tuple(late) if self.options.rated else ()

    @property
    def named_user_ids(self) -> frozenset[int]:
        sitters = (pk for seat in self.seats for pk in (seat.user_id, seat.claimant_id) if pk)
        authors = (line.author_id for line in self.chat)
        return frozenset((*sitters, *authors, *dict(self.removed), *dict(self.unseated)))

    @property
    def has_chat(self) -> bool:
        return self.chat_on_site and self.options.chat != Table.Chat.OFF

    @property
    def is_full(self) -> bool:
        return len(self.seats) >= self.options.size

    @property
    def is_deserted(self) -> bool:
        """No person plays their own seat, so the bots wait too, except in an event."""
        is_event = self.is_arranged and not self.is_daily
        return not is_event and all(seat.is_automatic or seat.is_program for seat in self.seats)

    @property
    def is_running(self) -> bool:
        return self.status == Table.Status.PLAYING and not self.paused and not self.is_deserted
