from random import Random

import pytest

from games.board.short_names import IN_A_SEAT, UNDER_A_CARD, short_names

WORDS = ["Ada", "Adam", "ada", "A", "Ad1", "Maximilian", "Maximiliane", "Robin", "1", "2", "10"]


@pytest.mark.parametrize("room", [UNDER_A_CARD, IN_A_SEAT])
def test_short_names_fit_and_differ(room):
    random = Random(room)
    for _table in range(500):
        names = {" ".join(random.choices(WORDS, k=random.randint(1, 3))) for _seat in range(10)}
        short = short_names(tuple(sorted(names)), room)
        assert len(set(short)) == len(names)
        assert all(0 < len(form) <= room for form in short)
