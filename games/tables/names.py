"""What each seat is called, in the active language."""

from collections import Counter
from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Player
from games.tables.values import TableInfo

BUFFALO = "buffalo"
BOT_NAMES = {
    "random": gettext_lazy("Random bot"),
    "easy": gettext_lazy("Easy bot"),
    "medium": gettext_lazy("Medium bot"),
    "hard": gettext_lazy("Hard bot"),
    "expert": gettext_lazy("Expert bot"),
    BUFFALO: gettext_lazy("Buffalo"),
}


def seat_names(table: TableInfo) -> tuple[str, ...]:
    """In seat order, with the buffalo last if it plays."""
    buffalo = [("", BUFFALO)] * table.options.rules.extra_seats
    return _distinct([(seat.name, seat.bot) for seat in table.seats] + buffalo)


def player_names(players: Iterable[Player]) -> tuple[str, ...]:
    """For all players of one match, fetched with their users."""
    return _distinct((p.name or (p.user.name if p.user else ""), p.bot) for p in players)


def _distinct(sitters: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    """Number those who share a name: bots of one level, and guests."""
    names = [name or str(BOT_NAMES.get(bot) or _("Deleted player")) for name, bot in sitters]
    shared = {name for name, count in Counter(names).items() if count > 1}
    distinct: list[str] = []
    for name in names:
        numbered = (f"{name} {number}" for number in range(1, 2 * len(names)))
        free = (option for option in numbered if option not in names and option not in distinct)
        distinct.append(next(free) if name in shared else name)
    return tuple(distinct)
