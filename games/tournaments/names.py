"""What each entrant is called."""

from collections import Counter
from collections.abc import Iterable

from django.utils.translation import gettext as _

from accounts.folding import fold
from games.bots.cast import nth_name
from games.models import Entrant
from games.tables.names import with_level


def names_of(entrants: Iterable[Entrant]) -> dict[int, str]:
    """By id, in the active language. Give it all of a tournament's: it names the bots."""
    entrants = list(entrants)
    bots = bot_names(entrants)
    plain = {
        e.pk: with_level(bots[e.pk], e.bot) if e.bot else e.name or _("Deleted player")
        for e in entrants
    }
    counts, seen = Counter(plain.values()), Counter[str]()
    names = {}
    for pk, name in sorted(plain.items()):
        seen[name] += 1
        names[pk] = f"{name} {seen[name]}" if counts[name] > 1 else name
    return names


def bot_names(entrants: Iterable[Entrant]) -> dict[int, str]:
    """By id, in the order of their coming, so that each keeps its name from round to round."""
    bots = sorted((each.pk, each.bot) for each in entrants if each.bot)
    return {pk: nth_name(level, number) for number, (pk, level) in enumerate(bots)}


def likeness(name: str) -> tuple[str, ...]:
    """The same for "Anna O'Neil" and "o'neil anna": a list may have the surname first."""
    return tuple(sorted(fold(name).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split()))
