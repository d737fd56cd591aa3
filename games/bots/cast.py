"""The bots' names. A level has ten, one for each look in static/art/bots.svg."""

from collections.abc import Iterable

# Matches store these names, so none may change or move. Those of one look share an initial.
CAST = {
    "random": ("Bingo", "Dizzy", "Fluke", "Gaga", "Jinx", "Kuku", "Lotto", "Oops", "Ping", "Zick"),
    "easy": ("Bibi", "Dot", "Fips", "Gizmo", "Jojo", "Kiki", "Lulu", "Olli", "Pip", "Zuzu"),
    "medium": ("Bolt", "Dash", "Flint", "Gus", "Juno", "Koko", "Lumo", "Orbit", "Pixel", "Zippo"),
    "hard": ("Brix", "Duke", "Ferro", "Grit", "Jolt", "Krax", "Lynx", "Onyx", "Prism", "Zink"),
    "expert": ("Bit", "Delta", "Fermi", "Gauss", "Joule", "Kelvin", "Lux", "Omega", "Pi", "Zeta"),
}
LOOKS = 10

_LOOK_OF = {name: look for names in CAST.values() for look, name in enumerate(names)}


def look_of(name: str) -> int | None:
    """
    >>> look_of("Dot"), look_of("Dot 2 (Easy bot)"), look_of("Easy bot")
    (1, 1, None)
    """
    return _LOOK_OF.get(name.partition(" ")[0])


def names_for(levels: Iterable[str], others: Iterable[str] = ()) -> list[str]:
    """For bots that join `others`, each with a look of its own. An empty level gets no name.

    >>> names_for(["easy", "", "easy", "hard"], others=["Dash"])
    ['Bibi', '', 'Fips', 'Grit']
    """
    taken = set(map(look_of, others))
    free = (look for look in range(LOOKS) if look not in taken)
    return [level and CAST[level][next(free)] for level in levels]


def nth_name(level: str, number: int) -> str:
    """For a field of any size, counted from 0.

    >>> nth_name("easy", 1), nth_name("easy", 11)
    ('Dot', 'Dot 2')
    """
    lap, look = divmod(number, LOOKS)
    return f"{CAST[level][look]} {lap + 1}" if lap else CAST[level][look]
