import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from games.commands.replay import main

DEAL = {
    "rows": [[10], [30], [50], [70]],
    "hands": [[1], [31], [32]],
    "turns": [{"cards": [1, 31, 32], "rows_chosen": [1]}],
}
RECORD = {"format": "nimmt-record/1", "seats": ["Ann", "Bo", "Cy"], "deals": [DEAL]}


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(name="match.json", **changes):
        Path(name).write_text(json.dumps(RECORD | changes))
        return name

    return save


def test_json_gives_one_line_for_each_file(saved, capsys):
    assert main([saved("a.json"), "--json", saved("b.json", rules={"deals": 1})]) == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert (first["totals"], first["rows"]) == ([3, 0, 0], [[1], [30, 31, 32], [50], [70]])
    assert (first["finished"], first["winners"]) == (False, [])
    assert (second["finished"], second["winners"], second["file"]) == (True, [2, 3], "b.json")


@pytest.mark.parametrize(
    ("rules", "verdict"),
    [
        ({"deals": 1}, "Winners: Bo, Cy"),
        ({"coop": "buffalo"}, "The buffalo wins: team 6, buffalo 0."),
    ],
)
def test_the_plain_result_names_the_winners(rules, verdict, saved, capsys):
    assert main([saved(rules=rules)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert (lines[0], lines[-1].strip()) == ("match.json: legal, finished after 1 deal", verdict)


def test_each_bad_file_gets_one_line_and_the_others_are_still_checked(saved, capsys):
    bad = saved("bad.json", deals=[DEAL | {"turns": [{"cards": [1, 31, 32]}]}])
    assert main([bad, "absent.json", ".", saved(), "--json"]) == 1
    output = capsys.readouterr()
    assert json.loads(output.out)["file"] == "match.json"
    assert output.err.splitlines() == [
        'bad.json: Deal 1, turn 1: Card 1 fits nowhere, but "rows_chosen" names no row for it.',
        "absent.json: Cannot be read: No such file or directory.",
        ".: Cannot be read: Is a directory.",
    ]


def test_a_dash_reads_standard_input(monkeypatch, capsys):
    data = io.BytesIO(json.dumps(RECORD).encode("utf-16"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(data))
    assert main(["-"]) == 0
    assert capsys.readouterr().out.startswith("standard input: legal, unfinished")


def test_names_cannot_steer_the_terminal(saved, capsys):
    main(
        [saved("a\x1b\n.json", seats=["\x1b[2J", "Bo\nWinner: Bo", "\u202eCy"], rules={"deals": 1})]
    )
    lines = capsys.readouterr().out.split("\n")
    assert all(line.isprintable() for line in lines)
    assert "      3  \\x1b[2J" in lines


def test_it_runs_without_django_numba_or_a_unicode_terminal(saved):
    script = (
        "import sys; from nimmt_site.cli import main; status = main(sys.argv[1:]); "
        "sys.exit(status or ' '.join({'django', 'numba', 'numpy'} & set(sys.modules)) or 0)"
    )
    root = str(Path(__file__).parents[2])
    done = subprocess.run(
        [sys.executable, "-c", script, "replay", saved(seats=["Zoë", "Bo", "Cy"])],
        env=os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPATH": root},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "Zo\\xeb" in done.stdout
