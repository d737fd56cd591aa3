import logging
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from games import bots
from games.bots import search, warming
from games.bots.advice import advise
from games.bots.arena import Contest, run, standings
from games.bots.levels import decide
from games.bots.rules_of_thumb import sensible_move
from games.bots.trials import base
from games.engine import Pick, PlaceAll, Rules, TakeRow, apply, view_for
from tests.support.bots import position
from tests.support.engine import legal_rules, random_match, rearranged, seat_counts

ROWS = [[10, 11, 12, 13, 14], [30], [50], [70]]
OPENING = position(ROWS, [15, 31, 60, 90], [1, 2, 3, 4], [5, 6, 7, 8])
MIXES = list(legal_rules(deals=1, heads_55=7, practice_deal=False, stop="after-deal"))
MIXES += [Rules(target=15, stop="at-once", heads_55=5, practice_deal=True), Rules(target=30)]


@pytest.mark.parametrize("rules", MIXES, ids=lambda rules: str(rules.options()))
def test_every_level_answers_every_decision_from_its_own_view_alone(rules):
    random = Random(str(rules))
    states = [state for _, state in random_match(rules, random.choice(seat_counts(rules)), random)]
    for phase in ("draft", "card", "row", "team"):
        asked = [state for state in states if state.phase == phase]
        for state in random.sample(asked, min(2, len(asked))):
            seat = random.choice(state.awaited)
            views = view_for(state, seat), view_for(rearranged(state, seat, random), seat)
            for level in bots.LEVELS:
                move, again = (decide(level, view, seed=1, effort=0.02) for view in views)
                assert move == again
                assert apply(state, move) != state
                assert isinstance(move, PlaceAll) == (phase == "team")


@pytest.mark.parametrize(
    ("seats", "deals"),
    [
        (("easy", "random", "random"), 25),
        (("medium", "easy", "easy"), 30),
        (("hard", "medium"), 50),
        (("expert", "baseline"), 30),
    ],
)
def test_a_stronger_bot_takes_fewer_heads_beyond_the_margin(seats, deals):
    ratio = standings(list(run(Contest(seats), deals, jobs=1)))[0].ratio
    assert ratio.mean + ratio.margin < 1


def test_a_novice_wins_a_fair_share_against_easy():
    contest = Contest(("novice", "easy", "easy", "easy"))
    assert standings(list(run(contest, 60, jobs=1)))[0].win_share.mean >= 1 / 4


def test_the_row_is_searched_and_need_not_be_the_cheapest():
    # Taking the full row, for 5 heads, spares the last card its certain sixth place there.
    rows = [[20, 21], [30], [40], [96, 97, 98, 101, 102]]
    view = position(rows, [1, 103], [41, 42], picks=[1, 41], hands="open")
    assert sensible_move(view) != TakeRow(0, 3)
    assert decide("expert", view, seed=0) == TakeRow(0, 3)


def test_expert_pays_a_head_more_for_the_win_in_one_deal_and_in_the_last_of_a_match():
    # 24 first fills the second row, and the rival must take it; but 1 then costs 2 heads, not 1.
    cards = [[8], [20, 21, 22, 23], [40, 41], [60, 61]], [1, 24], [9, 25]
    single = position(*cards, hands="open")
    behind = position(*cards, hands="open", deals=2, totals=[20, 15])
    assert advise(single).best.move == Pick(0, 1)
    assert decide("expert", single, seed=0) == decide("expert", behind, seed=0) == Pick(0, 24)


@pytest.fixture
def played(monkeypatch):
    """The size of each heat that the kernel plays."""
    sizes, play_out = [], base.play_out
    monkeypatch.setattr(base, "play_out", lambda *a: (sizes.append(a[-1].size), play_out(*a)))
    return sizes


def test_less_effort_means_fewer_rollouts(played):
    decide("hard", OPENING, seed=0)
    full = sum(played)
    decide("hard", OPENING, seed=0, effort=0)
    assert 0 < sum(played) - full < full


def test_a_time_budget_replaces_the_number_of_rollouts(played, monkeypatch):
    monkeypatch.setattr(search, "SURE", 1e9)
    monkeypatch.setattr(search.time, "thread_time", lambda: sum(played) / 1e6)
    decide("hard", OPENING, seed=0, think_ms=20)
    assert 15_000 < sum(played) <= 20_000


def test_threads_do_not_disturb_each_other():
    def think(seed):
        return bots.choose("medium", OPENING, seed=seed)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(think, range(60))) == list(map(think, range(60)))


def test_a_failed_search_is_logged_without_cards_and_a_legal_move_is_played(monkeypatch, caplog):
    def fail(view, *args, **kwargs):
        raise RuntimeError(view.hand)

    monkeypatch.setattr(search, "best_move", fail)
    with caplog.at_level(logging.ERROR):
        assert bots.choose("expert", OPENING, seed=0) in OPENING.choices()
    assert "RuntimeError" in caplog.text
    assert str(OPENING.hand) not in caplog.text


def test_until_the_kernel_is_ready_bots_play_sensibly_without_numpy():
    script = """
import sys
import games.bots.advice, games.bots.ratings, games.commands.arena, games.commands.bot
from games import bots
from tests.support.bots import position
view = position([[10, 11, 12, 13, 14], [30], [50], [70]], [15, 31], [1, 2])
assert bots.choose("expert", view, seed=0).card == 31
assert not {"numba", "numpy", "django"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_second_start_loads_the_kernel_from_the_cache():
    script = """
from games import bots
bots.warm_up()
from games.bots.kernel.cache import ENTRY_POINTS
assert all(entry.stats.cache_hits and not entry.stats.cache_misses for entry in ENTRY_POINTS)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_cache_lies_in_the_data_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("NIMMT_CACHE")
    monkeypatch.setenv("NIMMT_DATA", str(tmp_path))
    assert warming.default_cache().is_relative_to(tmp_path)
