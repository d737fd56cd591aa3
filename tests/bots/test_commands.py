import io
import json
import re
import shlex
import sys
from pathlib import Path

import psutil
import pytest

from games.bots import LEVELS
from games.bots.arena import Estimate
from games.bots.arena.players import OutsideBot
from games.bots.arena.rating import fit_ratings
from games.bots.ratings import BOT_RATINGS
from games.commands import arena, bot
from games.engine import view_for
from games.engine.record import MAX_BYTES, read_record
from tests.support.people import client_of
from tests.support.programs import guides_bot, script_seat
from tests.support.tables import person

GUIDE = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")
REQUEST = json.loads(re.search(r"```json\n(.*?)```", GUIDE, re.DOTALL)[1])


@pytest.fixture
def answers(monkeypatch, capsys):
    def ask(lines, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines)))
        assert bot.main(list(arguments)) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return ask


@pytest.fixture
def result(capsys):
    def play(*arguments, jobs="1"):
        assert arena.main([*arguments, "--json", "--jobs", jobs]) == 0
        return json.loads(capsys.readouterr().out)

    return play


def python(*arguments):
    return "exec:" + shlex.join([sys.executable, *map(str, arguments)])


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_answers_the_same_request_alike_however_it_is_saved(answers, level):
    line = json.dumps(REQUEST).encode()
    first, second = answers(b"\xef\xbb\xbf" + line + b"\r\n\r\n " + line, level)
    assert first == second and first["card"] in REQUEST["hand"]


def test_a_bot_can_think_by_the_clock(answers):
    (answer,) = answers(json.dumps(REQUEST).encode(), "Expert", "--think-ms", "5")
    assert answer["card"] in REQUEST["hand"]


def test_a_bad_request_gets_one_error_and_the_bot_reads_on(answers):
    wrong = json.dumps(REQUEST | {"hand": [18]}).encode()
    bad = [b"nonsense", b"\xff\x00", b"[" * 100_000, b"9" * (3 * MAX_BYTES), b"{}", wrong]
    *errors, answer = answers(b"\n".join([*bad, json.dumps(REQUEST).encode()]), "easy")
    assert [list(error) for error in errors] == [["error"]] * len(bad)
    assert "card" in answer


def test_the_guides_bot_has_twenty_lines_and_beats_random(result, tmp_path):
    source = re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1]
    assert len(source.splitlines()) <= 20
    (script := tmp_path / "my bot.py").write_text(source)
    mine, *_ = result(python(script), "random", "random", "random", "--deals", "10")["seats"]
    assert mine["ratio_interval"][1] < 1


def test_the_guides_bot_can_be_seated_at_a_draft(result, tmp_path):
    seat = script_seat(tmp_path / "my_bot.py", guides_bot())
    assert result(seat, "random", "--deals", "1", "--rules", '{"dealing": "draft"}')["games"] == 2


def test_nimmt_bot_can_sit_in_the_arena_in_a_variant(result):
    command = python("-c", "from nimmt_site.cli import main; main(['bot', 'easy'])")
    rules = '{"dealing": "draft", "fan_card": "flip"}'
    assert result(command, "random", "--deals", "1", "--rules", rules)["games"] == 2


def test_a_seed_repeats_a_run_on_any_number_of_cores(result):
    line_up = "easy", "random", "novice", "--deals", "5", "--seed"
    assert result(*line_up, "7") == result(*line_up, "7", jobs="2")
    assert result(*line_up, "7")["seats"] != result(*line_up, "8")["seats"]


def test_rotating_the_seats_cancels_the_cards(result):
    first, second, third = result("novice", "novice", "novice", "--deals", "4")["seats"]
    assert first["heads"] == second["heads"] == third["heads"]
    assert first["win_share"] == pytest.approx(1 / 3, abs=1e-4)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ('{"Fan-Card": "Jumping Cow"}', {"deals": 1, "fan_card": "jumping-cow"}),
        ('{"Target": 10, "fan_card": "none"}', {"target": 10}),
    ],
)
def test_rules_may_be_spelt_as_freely_as_in_a_record(result, typed, read):
    assert result("random", "random", "--deals", "1", "--rules", typed)["rules"] == read


def test_rules_may_ask_for_whole_matches_or_a_team(result):
    seats = result("random", "random", "--deals", "1", "--rules", '{"target": 100}')["seats"]
    assert seats[0]["heads"] + seats[1]["heads"] >= 100
    assert result("easy", "--deals", "1", "--rules", '{"coop": "buffalo"}')["games"] == 1


def test_the_table_shows_heads_wins_and_intervals(capsys):
    assert arena.main(["easy", "random", "--deals", "3", "--jobs", "1"]) == 0
    assert re.search(r"1 +easy( +[\d.]+ ± [\d.]+){3}\n", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("script", "fault", "jobs"),
    [
        ("import time; time.sleep(60)", "did not answer within", "1"),
        ("import time; time.sleep(60)", "did not answer within", "2"),
        ("raise SystemExit(3)", "exited with status 3", "1"),
        ("input(); print('hello')", "answered hello", "1"),
        ("input(); print('hello')", "but answers to standard error", "1"),
        ("input(); print('{\"card\": 0}')", "not a legal move", "2"),
        ("while True: print(end='x' * 4096)", "answered xxx", "1"),
    ],
)
def test_a_faulty_bot_ends_the_run_and_is_not_left_running(capsys, tmp_path, script, fault, jobs):
    timeout = "0.1" if "sleep" in script else "20"
    seat = python("-c", script, tmp_path)
    assert arena.main(["easy", seat, "--timeout", timeout, "--jobs", jobs]) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert "Seat 2" in message and fault in message and '"ask": "card"' in message
    running = psutil.process_iter(["cmdline"])
    assert not [process for process in running if str(tmp_path) in (process.info["cmdline"] or ())]


def test_a_bot_that_prints_while_it_is_closed_gets_no_broken_pipe(capfd):
    script = "import sys, time; sys.stdin.read(); time.sleep(0.1); print('bye', flush=True)"
    bot = OutsideBot("The bot", python("-c", script), timeout=20)
    bot.close(grace=20)
    assert (bot.process.returncode, capfd.readouterr().err) == (0, "")


@pytest.mark.parametrize("seat", ["exec:", "exec:no-such-program", "exec:'unclosed"])
def test_a_command_that_cannot_start_is_named(capsys, seat):
    assert arena.main([seat, "easy", "--jobs", "1"]) == 1
    assert f"Seat 1 ({seat}) cannot be started" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["easy"], "2 to 10 seats"),
        (["easy", "genius"], "'genius' is none of"),
        (["easy", "easy", "--deals", "0"], "from 1 to"),
        (["easy", "easy", "--timeout", "nan"], "from 0.1 to"),
        (["easy", "easy", "--rules", "[]"], "must be an object"),
        (["easy", "easy", "--rules", '{"ends": "left"}'], "ends must be one of"),
    ],
)
def test_bad_options_name_their_cause(capsys, arguments, cause):
    with pytest.raises(SystemExit):
        arena.main(arguments)
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (6, 2.571), (30, 2.045)])
def test_margins_follow_students_t(count, t):
    margin = Estimate.of([-1, 1] * (count // 2)).margin
    assert margin == pytest.approx(t / (count - 1) ** 0.5, rel=0.01)


def test_ten_to_one_is_400_points_and_the_ratings_rise_with_the_level():
    assert fit_ratings({("easy", "hard"): 1, ("hard", "easy"): 10}) == {"easy": 1200, "hard": 1600}
    assert tuple(sorted(BOT_RATINGS, key=BOT_RATINGS.get)) == LEVELS


LISTENER = """
import json, sys
asks = sys.argv[2] == "asks"
with open(sys.argv[1], "a", buffering=1) as heard:
    for line in map(json.loads, sys.stdin):
        if "ask" not in line:
            print(json.dumps(line), file=heard)
            continue
        move = {"row": 1} if line["ask"] == "row" else {"card": line["hand"][0]}
        print(json.dumps(move | ({"send_results": True} if asks else {})), flush=True)
"""


def test_only_a_bot_that_asks_is_told_each_deals_result_as_the_records_have_it(result, tmp_path):
    told, untold, records = tmp_path / "told", tmp_path / "untold", tmp_path / "new" / "records"
    seats = python("-c", LISTENER, told, "asks"), python("-c", LISTENER, untold, "no"), "easy"
    result(*seats, "--deals", "1", "--rules", '{"deals": 2}', "--records", str(records))
    lines = [json.loads(line) for line in told.read_text().splitlines()]
    assert untold.read_text() == ""
    assert [line["finished"] for line in lines] == [False, True] * 3
    for path, first, last in zip(sorted(records.iterdir()), lines[::2], lines[1::2], strict=True):
        record = read_record(path.read_bytes())
        end = view_for(record.final, None)
        assert record.seats[last["seat"] - 1] == "program 1"
        assert (tuple(first["heads"]), tuple(last["heads"])) == end.scores
        assert last["winners"] == [seat + 1 for seat in end.winners]
        assert len(last["deal"]["turns"]) == 10 and "hands" not in last["deal"]


@pytest.mark.django_db
@pytest.mark.parametrize("rules", ["{}", '{"coop": "buffalo"}', '{"dealing": "draft"}'])
def test_the_site_takes_the_arenas_records(result, tmp_path, rules):
    result("easy", "novice", "--deals", "1", "--rules", rules, "--records", str(tmp_path))
    client = client_of(person("Ada"))
    with (tmp_path / "seed-0-deal-0001-game-2.json").open("rb") as file:
        match = client.post("/matches/uploads/", {"file": file}).url
    assert "novice 2" in client.get(f"{match}replay/").text


def test_a_folder_that_cannot_take_records_is_named(capsys, tmp_path):
    (file := tmp_path / "a file").touch()
    assert arena.main(["easy", "easy", "--jobs", "1", "--records", str(file)]) == 1
    assert f"No record can be saved in {file}" in capsys.readouterr().err
