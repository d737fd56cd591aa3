"""What each seat is called, in the active language."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.bots.cast import CAST
from games.models import Player
from games.models.matches import PROGRAM
from games.tables.values import TableInfo

BUFFALO = "buffalo"
BOT_NAMES = {
    "random": gettext_lazy("Random bot"),
    "easy": gettext_lazy("Easy bot"),
    "medium": gettext_lazy("Medium bot"),
    "hard": gettext_lazy("Hard bot"),
    "expert": gettext_lazy("Expert bot"),
    BUFFALO: gettext_lazy("Buffalo"),
    PROGRAM: gettext_lazy("Program"),
}
MARKED = (*CAST, PROGRAM)


class BotName(str):
    """A name that brings its bot's level to wherever it is drawn."""

    __slots__ = ("level",)
    level: str

    @property
    def level_name(self) -> str:
        return str(BOT_NAMES[self.level])

    @property
    def says_level(self) -> bool:
        words = self.level_name
        return f"({words})" in self or (self.level != PROGRAM and words in self)


def with_level(name: str, level: str) -> str:
    """For where a bot has no face beside it: “Pip (Easy bot)”."""
    return f"{name} ({BOT_NAMES[level]})"


def name_with_face(user: User) -> str:
    """A name that is drawn as a program's, if it is one, away from any table."""
    return _marked(user.name, PROGRAM if user.is_program else "")


def seat_names(table: TableInfo) -> tuple[str, ...]:
    """In seat order, with the buffalo last if it plays. A bot's is short, if no person has it."""
    people = {seat.name.casefold() for seat in table.seats if not seat.mark}
    sitters = [
        (_in_full(seat.name, seat.mark) if seat.name.casefold() in people else seat.name, seat.mark)
        for seat in table.seats
    ]
    return _distinct(sitters + [("", BUFFALO)] * table.options.rules.extra_seats)


def player_names(players: Iterable[Player]) -> tuple[str, ...]:
    """For all players of one match, fetched with their users."""
    sitters = (
        (p.name or (p.user.name if p.user else ""), PROGRAM if p.is_program else p.bot)
        for p in players
    )
    return _distinct([(_in_full(name, bot), bot) for name, bot in sitters])


def _in_full(name: str, bot: str) -> str:
    return with_level(name, bot) if name and bot in MARKED else name


def _distinct(sitters: Sequence[tuple[str, str]]) -> tuple[str, ...]:
    """Number those who share a name: guests, and bots that were stored without one."""
    names = [name or str(BOT_NAMES.get(bot) or _("Deleted player")) for name, bot in sitters]
    shared = {name for name, count in Counter(names).items() if count > 1}
    distinct: list[str] = []
    for name, (_name, bot) in zip(names, sitters, strict=True):
        numbered = (f"{name} {number}" for number in range(1, 2 * len(names)))
        free = (option for option in numbered if option not in names and option not in distinct)
        distinct.append(_marked(next(free) if name in shared else name, bot))
    return tuple(distinct)


def _marked(name: str, bot: str) -> str:
    if bot not in MARKED:
        return name
    marked = BotName(name)
    marked.level = bot
    return marked
