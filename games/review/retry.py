"""Playing on from a position of a past match."""

from accounts.models import User
from games.bots import LEVELS
from games.engine import SeatMove
from games.history.past import PastMatch
from games.models import LoggedMove, Table
from games.tables.starting import play_from

STAND_IN_LEVEL = "hard"  # Plays the other people's seats.


def retry(user: User, past: PastMatch, seat: int, step: int) -> Table:
    """Seat the user in the position after so many moves, unrated, against bots."""
    bots = [None if each == seat else _level_for(past.players[each].bot) for each in past.deciders]
    made = [(entry.move, _source_in_retry(entry, seat)) for entry in past.log[:step]]
    return play_from(user, past.rules, bots, made, past.match.seed if past.match.embargoed else "")


def _source_in_retry(entry: LoggedMove, seat: int) -> LoggedMove.Source:
    """Whoever takes over a bot's seat did not make its earlier moves."""
    source = LoggedMove.Source(entry.source)
    is_own = isinstance(entry.move, SeatMove) and entry.move.seat == seat
    return LoggedMove.Source.COVER if is_own and source == LoggedMove.Source.BOT else source


def _level_for(bot: str) -> str:
    return bot if bot in LEVELS else STAND_IN_LEVEL
