"""Who sits with whom, and with which bots. No database."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from math import ceil
from statistics import fmean

from games.bots.ratings import BOT_RATINGS

FEWEST_PEOPLE = 2
FEWEST_SEATS = 4
MOST_PEOPLE = 6

Blocks = Collection[frozenset[int]]


def parties(ratings: Mapping[int, float], blocks: Blocks) -> list[list[int]]:
    """Tables of even size for these ids, cut from the order of their ratings.

    No two who are left out could have played each other. Equals keep the order given.
    """
    left = sorted(ratings, key=ratings.__getitem__)
    found: list[list[int]] = []
    alone: list[int] = []
    while left:
        size = ceil(len(left) / ceil(len(left) / MOST_PEOPLE))
        party: list[int] = []
        for person in left:
            if len(party) < size and _fits(person, party, blocks):
                party.append(person)
        left = [person for person in left if person not in party]
        if len(party) < FEWEST_PEOPLE:
            alone += party
        else:
            found.append(party)
    for person in alone:
        # Those made last are the nearest in rating.
        with_room = (party for party in reversed(found) if len(party) < MOST_PEOPLE)
        next((party for party in with_room if _fits(person, party, blocks)), []).append(person)
    return found


def _fits(person: int, party: Iterable[int], blocks: Blocks) -> bool:
    return not any(frozenset((person, other)) in blocks for other in party)


def bots_for(ratings: Sequence[float]) -> list[str]:
    """The levels that fill a table of people with these ratings.

    >>> bots_for([1300, 1300])
    ['medium', 'medium']
    """
    levels = (level for level in BOT_RATINGS if level != "random")
    nearest = min(levels, key=lambda level: abs(BOT_RATINGS[level] - fmean(ratings)))
    return [nearest] * (FEWEST_SEATS - len(ratings))
