"""The examples in the engine's docstrings and in its pages of the manual are true."""

import doctest
import json
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest

import games.engine
from games.commands.replay import main
from games.engine.record import read_record, request_for, view_from_request
from games.engine.rules import CHOICES, RANGES

DOCS = Path(__file__).parents[2] / "docs"
FORMAT_PAGE = (DOCS / "record-format.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```json\n(.*?)```", FORMAT_PAGE, re.DOTALL)
RECORDS = [text for text in EXAMPLES if '"format"' in text]


def test_docstring_examples():
    names = [found.name for found in pkgutil.walk_packages(games.engine.__path__, "games.engine.")]
    results = [doctest.testmod(import_module(name)) for name in names]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 5


@pytest.mark.parametrize("text", RECORDS, ids=range(len(RECORDS)))
def test_each_record_is_legal(text):
    assert read_record(text.encode()).final.turns


def test_each_request_is_what_a_bot_gets():
    requests = [json.loads(text) for text in EXAMPLES if '"ask"' in text]
    assert requests
    assert [request_for(view_from_request(request)) for request in requests] == requests


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_the_output_shown_is_that_of_the_first_record(flags, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("match.json").write_text(RECORDS[0])
    main(["match.json", *flags])
    assert capsys.readouterr().out in FORMAT_PAGE


def test_the_rules_page_names_every_option_and_value():
    page = (DOCS / "rules.md").read_text(encoding="utf-8")
    values = [value for values in CHOICES.values() for value in values if isinstance(value, str)]
    assert [word for word in (*RANGES, *CHOICES, *values) if f"`{word}`" not in page] == []
