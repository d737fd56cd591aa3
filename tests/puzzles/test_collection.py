"""The shipped puzzles, their generator, and the choice of the next one."""

import gzip
from collections import Counter
from itertools import chain

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots.puzzles import Position, Puzzle, shipped
from games.bots.puzzles.__main__ import main
from games.bots.puzzles.position import choice_of
from games.bots.rules_of_thumb import novice_move
from games.puzzles.choosing import NEAREST, choose
from games.review.causes import Explanation


def test_every_puzzle_is_a_whole_position_with_a_clear_answer_and_causes():
    for puzzle in shipped().values():
        position, view = puzzle.position, puzzle.position.view()
        assert Position.of(view) == position
        table = [*chain(*position.board.rows), *position.gone, *position.waiting]
        assert len(table) == 4 + position.seats * (10 - len(position.hand))
        assert len(view.seen) == len(table) + len(position.hand)
        assert list(puzzle.costs) == [choice_of(move) for move in view.choices()]
        right = {choice for choice, cost in puzzle.costs.items() if cost <= 2}
        assert puzzle.causes.keys() == puzzle.costs.keys() - right
        assert all(puzzle.costs[choice] >= 10 for choice in puzzle.causes)
        for cause in puzzle.causes.values():
            assert Explanation(cause).sentence
            assert set(cause.cards) <= view.seen


def test_the_collection_is_large_and_varied():
    puzzles = shipped().values()
    assert len(puzzles) >= 1000
    assert {puzzle.position.seats for puzzle in puzzles} == set(range(2, 11))
    assert sum(count >= 20 for count in Counter(puzzle.theme for puzzle in puzzles).values()) >= 6
    bands = Counter(puzzle.rating // 300 for puzzle in puzzles)
    assert all(bands[band] >= 50 for band in range(2, 7))
    obvious = [p.is_right(choice_of(novice_move(p.position.view()))) for p in puzzles]
    assert 0.2 < sum(obvious) / len(obvious) < 0.5


def test_the_command_finds_puzzles_and_relabels_them_alike(kernel, tmp_path):
    file = tmp_path / "few.jsonl.gz"
    main(["--seats", "4", "--count", "4", "--file", str(file)])
    made = file.read_bytes()
    puzzles = msgspec.json.Decoder(Puzzle).decode_lines(gzip.decompress(made))
    assert len(puzzles) == 4
    assert all(cost <= 2 or cost >= 10 for each in puzzles for cost in each.costs.values())
    main(["--relabel", "--file", str(file)])
    assert file.read_bytes() == made


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.lists(st.integers(500, 2500), min_size=1, max_size=40), st.integers(0, 3000), st.text())
def test_every_puzzle_comes_once_and_near_the_aim_before_any_comes_again(values, aim, seed):
    ratings, answered = {str(at): value for at, value in enumerate(values)}, ["withdrawn"]
    for _ in ratings:
        chosen = choose(ratings, answered, aim, seed.encode(errors="replace").hex())
        assert chosen not in answered
        left = (value for key, value in ratings.items() if key not in answered)
        assert sum(abs(value - aim) < abs(ratings[chosen] - aim) for value in left) < NEAREST
        answered.append(chosen)
    assert choose(ratings, answered, aim, "") == answered[1]
