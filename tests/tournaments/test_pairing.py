from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.tournaments.pairing import pair, table_sizes


class Field:
    """People who are paired round after round."""

    def __init__(self, size=5, swiss=False, seed=0, apart=(), limits=(2, 10)):
        self.met, self.short, self.repeats = Counter(), Counter(), 0
        self.options = {"size": size, "swiss": swiss, "apart": apart, "limits": limits}
        self.random = Random(seed)

    def play(self, people):
        tables = pair(people, met=self.met, short=self.short, random=self.random, **self.options)
        self.repeats += sum(both in self.met for both in pairs_at(tables))
        self.met.update(pairs_at(tables))
        self.short.update(at_short(tables))
        return tables


def pairs_at(tables):
    return [frozenset(both) for table in tables for both in combinations(table, 2)]


def at_short(tables):
    largest = max(map(len, tables))
    return [person for table in tables if len(table) < largest for person in table]


@pytest.mark.parametrize(
    ("count", "size", "limits", "sizes"),
    [
        (23, 5, (2, 10), [5, 5, 5, 4, 4]),
        (2, 5, (2, 10), [2]),
        (3, 2, (2, 10), [3]),
        (7, 5, (2, 10), [4, 3]),
        (11, 10, (2, 10), [6, 5]),
        (7, 10, (2, 6), [4, 3]),
    ],
)
def test_table_sizes(count, size, limits, sizes):
    assert table_sizes(count, size, limits) == sizes


@pytest.mark.parametrize("limits", [(2, 10), (2, 6)])
def test_any_field_fits_the_game_with_no_bye(limits):
    for count in range(2, 501):
        for size in range(2, 11):
            sizes = table_sizes(count, size, limits)
            assert sum(sizes) == count
            assert limits[0] <= sizes[-1] <= sizes[0] <= min(limits[1], sizes[-1] + 1)
            if count % size == 0 and size <= limits[1]:
                assert set(sizes) == {size}


def test_one_person_cannot_be_paired():
    with pytest.raises(ValueError, match="1 cannot sit at tables of 2 to 10"):
        Field().play([1])


@pytest.mark.parametrize("seed", range(10))
def test_as_people_come_and_go_each_has_one_seat(seed):
    random = Random(seed)
    everyone, size = random.sample(range(1000), random.randint(4, 40)), random.randint(2, 10)
    field = Field(size, swiss=seed % 2 == 0, seed=seed)
    for _round in range(4):
        present = random.sample(everyone, len(everyone) - random.randint(0, 2))
        tables = field.play(present)
        assert sorted(person for table in tables for person in table) == sorted(present)
        assert sorted(map(len, tables), reverse=True) == table_sizes(len(present), size, (2, 10))


@pytest.mark.parametrize("swiss", [False, True])
@pytest.mark.parametrize(("count", "size"), [(7, 4), (11, 4), (13, 5), (23, 5), (41, 4)])
def test_short_tables_go_round(count, size, swiss):
    field = Field(size, swiss)
    for _round in range(8):
        field.play(range(count))
        turns = [field.short[person] for person in range(count)]
        assert max(turns) - min(turns) <= 2


def test_leaving_and_coming_back_earns_no_second_short_table():
    field = Field(4)
    first = at_short(field.play(range(43)))
    field.play([person for person in range(43) if person not in first])
    assert not set(first) & set(at_short(field.play(range(43))))


def test_a_class_of_23_meets_only_new_people_in_its_second_round():
    for seed in range(10):
        field = Field(5, swiss=seed % 2 == 0, seed=seed)
        field.play(range(23))
        field.play(range(23))
        assert field.repeats == 0


@pytest.mark.parametrize("swiss", [False, True])
@pytest.mark.parametrize(("count", "size"), [(16, 4), (40, 5), (203, 5), (500, 10)])
def test_nobody_meets_twice_where_there_is_room(count, size, swiss):
    field = Field(size, swiss)
    for _round in range(3):
        field.play(range(count))
    assert field.repeats == 0


@pytest.mark.parametrize("seed", range(10))
def test_blocked_pairs_sit_apart_even_if_others_must_meet_again(seed):
    random = Random(seed)
    apart = {frozenset(random.sample(range(13), 2)) for _block in range(6)}
    field = Field(4, swiss=seed % 2 == 0, seed=seed, apart=apart)
    for _round in range(5):
        assert not apart.intersection(pairs_at(field.play(range(13))))


def test_someone_whom_all_have_blocked_still_gets_a_seat():
    tables = Field(apart={frozenset({0, other}) for other in range(1, 12)}).play(range(9))
    assert sorted(person for table in tables for person in table) == list(range(9))


def test_swiss_seats_the_best_together():
    tables = Field(4, swiss=True).play(range(11, 0, -1))
    assert [set(table) for table in tables] == [{11, 10, 9, 8}, {7, 6, 5, 4}, {3, 2, 1}]


def test_swiss_goes_no_further_than_needed_to_avoid_a_repeat():
    field = Field(2, swiss=True)
    field.play(range(100))
    assert all(abs(one - other) <= 3 for one, other in field.play(range(100)))
    assert field.repeats == 0


def test_the_seed_decides_tables_and_seats():
    assert Field(seed=1).play(range(23)) == Field(seed=1).play(range(23))
    assert Field(seed=1).play(range(23)) != Field(seed=2).play(range(23))
    seats = {Field(swiss=True, seed=seed).play(range(5))[0].index(0) for seed in range(40)}
    assert seats == {0, 1, 2, 3, 4}
