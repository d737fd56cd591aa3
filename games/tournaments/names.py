"""What each entrant is called."""

from collections import Counter
from collections.abc import Iterable

from django.utils.translation import gettext as _

from accounts.folding import fold
from games.models import Entrant
from games.tables.names import BOT_NAMES


def names_of(entrants: Iterable[Entrant]) -> dict[int, str]:
    """By id, in the active language. Give it all of a tournament's: it numbers the bots."""
    plain = {e.pk: e.name or str(BOT_NAMES.get(e.bot) or _("Deleted player")) for e in entrants}
    counts, seen = Counter(plain.values()), Counter[str]()
    names = {}
    for pk, name in sorted(plain.items()):
        seen[name] += 1
        names[pk] = f"{name} {seen[name]}" if counts[name] > 1 else name
    return names


def likeness(name: str) -> tuple[str, ...]:
    """The same for "Anna O'Neil" and "o'neil anna": a list may have the surname first."""
    return tuple(sorted(fold(name).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split()))
