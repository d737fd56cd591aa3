"""What stands for a name where the whole does not fit. No two at a table are alike."""

from functools import lru_cache

IN_A_SEAT = 7
UNDER_A_CARD = 3


@lru_cache(maxsize=2048)
def short_names(names: tuple[str, ...], room: int) -> tuple[str, ...]:
    """Each has at most `room` characters, and could not stand for another of the names.

    >>> short_names(("Gentle Rooster", "Gentle Robin", "Ada Lovelace", "Guest 2"), 7)
    ('Rooster', 'Robin', 'Ada', 'Guest 2')
    >>> short_names(("Maximilian", "Maximiliane", "Max", "Easy bot 2"), 3)
    ('Man', 'Mae', 'Max', 'Ea2')
    """
    forms = [_forms(name, room) for name in names]
    chosen = []
    for seat, own in enumerate(forms):
        others = {form.casefold() for each in forms[:seat] + forms[seat + 1 :] for form in each}
        free = (form for form in own if form.casefold() not in others)
        chosen.append(names[seat] if len(names[seat]) <= room else next(free, ""))
    for seat, name in enumerate(names):
        numbered = (_numbered(name, str(number), room) for number in range(seat + 1, 100))
        chosen[seat] = chosen[seat] or next(form for form in numbered if form not in chosen)
    return tuple(chosen)


def _forms(name: str, room: int) -> list[str]:
    """The best first."""
    if len(name) <= room:
        return [name]
    first, last = name.split()[0], name.split()[-1]
    if last.isdigit() and len(last) < room:
        return [_numbered(name, last, room)]
    # An ellipsis is as wide as two letters.
    gap = "…" * (room > UNDER_A_CARD)
    words = [
        word if len(word) <= room else word[: room - 2 * len(gap)] + gap for word in (first, last)
    ]
    initials = [(first[0] + ". " * len(gap) + last)[:room]] * (first != last)
    return [*words, *initials, name[: room - 2 * len(gap) - 1] + gap + name[-1]]


def _numbered(name: str, number: str, room: int) -> str:
    gap = " " * (room > UNDER_A_CARD)
    return name[: room - len(gap + number)].rstrip() + gap + number
