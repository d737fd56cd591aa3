from fractions import Fraction
from random import Random

import pytest

from games.tournaments.pairing import table_sizes
from games.tournaments.standings import Played, standings

WAYS = pytest.mark.parametrize(
    "way", [{"by": by, "same_cards": same} for by in ("points", "heads") for same in (False, True)]
)


def table(number, final=False, **heads):
    return Played(number, final, tuple(heads.items()))


def ranked(*tables, by="points", same_cards=False):
    entrants = sorted({entrant for each in tables for entrant, _heads in each.seats})
    return {s.entrant: s for s in standings(entrants, tables, by=by, same_cards=same_cards)}


def any_evening(random):
    people, tables = list(range(random.randint(3, 24))), []
    for number in range(1, random.randint(2, 5)):
        present = random.sample(people, len(people) - random.randint(0, 1))
        for size in table_sizes(len(present), random.randint(2, 6), (2, 10)):
            seats = tuple((present.pop(), random.randint(0, 12)) for _seat in range(size))
            tables.append(Played(number, False, seats))
    return people, tables


def test_points_run_from_100_to_0_at_any_size_and_ties_share_them():
    found = ranked(table(1, a=0, b=5, c=5, d=9), table(1, e=1, f=2, g=3), table(1, h=1, i=2))
    points = {entrant: each.points for entrant, each in found.items()}
    assert points == {
        "a": 100,
        "b": 50,
        "c": 50,
        "d": 0,
        "e": 100,
        "f": 50,
        "g": 0,
        "h": 100,
        "i": 0,
    }


def test_ties_go_by_heads_relative_to_the_table_then_by_heads():
    tables = table(1, a=10, b=30), table(1, c=2, d=4), table(1, e=1, f=3), table(1, g=1, h=3)
    found = ranked(*tables)
    assert [(s.entrant, s.rank, s.decided_by) for s in found.values()][:4] == [
        ("a", 1, "relative"),
        ("e", 2, None),
        ("g", 2, None),
        ("c", 4, "heads"),
    ]


def test_with_the_same_cards_a_bad_hand_played_well_wins():
    tables = table(1, a=20, b=3), table(1, c=30, d=1), table(1, e=4, f=5, g=9)
    found = ranked(*tables, same_cards=True)
    assert [found[entrant].points for entrant in "abcdefg"] == [100, 0, 0, 100, 100, 50, 0]
    by_heads = ranked(*tables, by="heads", same_cards=True)
    assert list(by_heads) == list("aedfbgc")
    assert by_heads["a"].hand == -5


def test_the_final_decides_the_top_places_and_the_rounds_break_its_ties():
    found = ranked(table(1, a=0, b=1, c=2, d=3), table(2, final=True, a=9, b=9, d=4))
    assert list(found) == list("dabc")
    assert (found["a"].points, found["b"].points) == (100, Fraction(200, 3))


def test_someone_removed_still_counts_as_an_opponent():
    (only,) = standings(["b"], [table(1, a=0, b=1, c=2)], by="points", same_cards=False)
    assert (only.rank, only.points, only.rival) == (1, 50, None)


@WAYS
def test_ranks_count_those_ahead_whatever_the_order_of_the_input(way):
    for seed in range(25):
        people, tables = any_evening(Random(seed))
        found = standings(people, tables, **way)
        ranks = {each.entrant: each.rank for each in found}
        assert sorted(ranks) == people
        assert all(rank == 1 + sum(r < rank for r in ranks.values()) for rank in ranks.values())
        assert {s.entrant: s.rank for s in standings(people[::-1], tables[::-1], **way)} == ranks
        assert all((s.decided_by is None) == (ranks[s.rival] == s.rank) for s in found)
        seats = sum(len(each.seats) for each in tables)
        assert sum(each.points for each in found) == 50 * seats


@WAYS
def test_missing_a_round_never_pays_and_nor_does_taking_a_head_more(way):
    def rank_with(seat):
        changed = Played(1, False, (seat, *tables[0].seats[1:]))
        found = standings(people, [changed, *tables[1:]], **way)
        return next(each.rank for each in found if each.entrant == person)

    for seed in range(25):
        people, tables = any_evening(Random(seed))
        person, heads = tables[0].seats[0]
        played = rank_with((person, heads))
        assert rank_with(("a stand-in", heads)) >= played
        assert rank_with((person, heads + 1)) >= played
