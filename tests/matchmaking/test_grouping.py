from itertools import combinations, pairwise
from random import Random

import pytest

from games.matchmaking.grouping import MOST_PEOPLE, bots_for, parties


def crowds(share_blocked):
    for seed in range(300):
        random = Random(seed)
        ratings = {pk: random.gauss(1300, 200) for pk in range(random.randrange(30))}
        pairs = map(frozenset, combinations(ratings, 2))
        yield ratings, {pair for pair in pairs if random.random() < share_blocked}


@pytest.mark.parametrize("share_blocked", [0, 0.05, 0.5, 0.95])
def test_nobody_sits_twice_or_with_a_block_or_is_left_out_needlessly(share_blocked):
    for ratings, blocks in crowds(share_blocked):
        found = parties(ratings, blocks)
        seated = [person for party in found for person in party]
        assert len(seated) == len(set(seated))
        for party in found:
            assert 2 <= len(party) <= MOST_PEOPLE
            assert blocks.isdisjoint(map(frozenset, combinations(party, 2)))
        assert blocks.issuperset(map(frozenset, combinations(ratings.keys() - seated, 2)))


def test_without_blocks_all_sit_at_few_even_tables_in_the_order_of_their_ratings():
    for ratings, _none in crowds(0):
        if len(ratings) > 1:
            found = parties(ratings, set())
            sizes = list(map(len, found))
            assert sum(sizes) == len(ratings) > (len(found) - 1) * MOST_PEOPLE
            assert max(sizes) - min(sizes) <= 1
            for weaker, stronger in pairwise(found):
                assert max(map(ratings.get, weaker)) <= min(map(ratings.get, stronger))


def test_bots_of_the_peoples_strength_fill_the_table_up_to_four():
    assert bots_for([600, 700]) == ["easy", "easy"]
    assert bots_for([1500, 1700, 1900]) == ["expert"]
    assert bots_for([1300] * 4) == bots_for([1300] * 6) == []
