import json
import subprocess
import sys

import pytest

from games.commands import replay, review
from tests.support.reviews import HANDS, ROWS


@pytest.fixture
def record(tmp_path):
    def write(notes=None, **deal):
        turns = [{"cards": [56, 90], "notes": notes}, {"cards": [11, 91]}]
        deals = [{"rows": ROWS, "hands": HANDS, "turns": turns} | deal]
        file = tmp_path / "match.json"
        fields = {"format": "nimmt-record/1", "seats": ["Ada\x1b[2J", "Ben"], "deals": deals}
        file.write_text(json.dumps(fields))
        return str(file)

    return write


def first_decision(output):
    return json.loads(output)["seats"][0]["deals"][0]["decisions"][0]


def test_it_names_the_blunder_and_the_luck(record, capsys):
    assert review.main([record()]) == 0
    out = capsys.readouterr().out
    assert "Turn 1, blunder: the 56 cost" in out and "the 11 was better" in out
    assert "Seat 2 (Ben): 0 heads (the deal" in out and "luck" in out
    assert "\x1b" not in out


def test_json_for_one_seat(record, capsys):
    assert review.main([record(), "--seat", "1", "--json"]) == 0
    out = capsys.readouterr().out
    (seat,) = json.loads(out)["seats"]
    assert (seat["seat"], seat["heads"]) == (1, 23)
    assert sum(seat["split"].values()) == pytest.approx(23)
    decision = first_decision(out)
    assert (decision["verdict"], decision["better"]["card"]) == ("blunder", 11)
    assert decision["cause"] == {"kind": "full-row", "cards": [11, 56], "rows": [3]}
    assert [option["card"] for option in decision["options"]] == [11, 56]


@pytest.mark.parametrize(
    ("notes", "covered"),
    [
        ([{"seat": 1, "move": "pick", "by": "timeout"}], True),
        ([{"Seat": 1, "Move": "Pick", "by": " Cover"}], True),
        ([{"seat": 2, "move": "pick", "by": "cover"}], False),
        ([{"seat": 1, "move": "pick", "hint": True}], False),
        ([3, {"by": ["bot"]}, {"by": "bot", "seat": {}}], False),
        ("none", False),
    ],
)
def test_notes_tell_whose_move_it_was(record, capsys, notes, covered):
    assert review.main([record(notes), "--seat", "1", "--json"]) == 0
    assert first_decision(capsys.readouterr().out)["covered"] is covered


def test_it_says_why_a_deal_without_hands_is_left_out(record, capsys):
    assert review.main([record(hands=None)]) == 0
    assert 'not reviewed. It ends early and lists no "hands"' in capsys.readouterr().out


def test_a_seat_that_is_not_there(record, capsys):
    assert review.main([record(), "--seat", "3"]) == 1
    assert capsys.readouterr().err.endswith("--seat must be from 1 to 2, not 3.\n")


def test_a_bad_file_gets_the_message_of_replay(record, capsys):
    for file in (record(rows=[[1], [2]]), "missing.json"):
        assert replay.main([file]) == 1
        message = capsys.readouterr()
        assert review.main([file]) == 1
        assert capsys.readouterr() == message


def test_it_needs_no_django():
    check = "import sys, games.commands.review; sys.exit('django' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
