"""What docs/compatibility.md promises is there. Add to these lists, but never take away."""

import re
from importlib import import_module
from pathlib import Path

import pytest
from django.urls import resolve

from games.engine.record import read_record
from nimmt_site import cli

PAGE = (Path(__file__).parents[2] / "docs" / "compatibility.md").read_text(encoding="utf-8")
NAMES = {
    "games.engine": """
        MOVE_TYPES Board Cards Deal Deck DraftCard EngineError Event Game IllegalDeal IllegalMove
        EarlierDeal InvalidRules LiftStop Marker Move Phase Pick PlaceAll PlaceNext Rules SeatMove
        SeatView Special Spot State Story TakeBack TakeRow TeamAction Turn UseSpecial apply
        events_between game_for heads new_match shuffle view_for""",
    "games.engine.record": """
        FORMAT MAX_BYTES Record RecordError answer_for dump_record move_from_answer parse_json
        positions read_record request_for result_for view_from_request write_record""",
    "games.bots": "LEVELS choose searches warm_up",
    "games.bots.environment": "PARTS WAIT env move_for observe parallel_env",
}
FLAGS = {
    "serve": "--host --port --lan",
    "worker": "",
    "backup": "",
    "restore": "--replace",
    "replay": "--json",
    "review": "--seat --json",
    "bot": "--think-ms --seed",
    "arena": "--deals --seed --rules --json --jobs --timeout --think-ms --records",
}


@pytest.mark.parametrize("package", NAMES)
def test_a_package_exports_just_its_public_names(package):
    module = import_module(package)
    assert {name for name in module.__all__ if hasattr(module, name)} == set(NAMES[package].split())


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_has_its_flags(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([command, "--help"])
    assert {"--help", *FLAGS[command].split()} <= set(
        re.findall(r"--[\w-]+", capsys.readouterr().out)
    )


def test_every_public_route_leads_somewhere():
    routes = set(re.findall(r"`(/[^`]*)`", PAGE)) - {"/healthz"}  # Answered ahead of Django.
    assert len(routes) >= 19
    for route in routes:
        assert resolve(re.sub("[A-Z]+", "1", route.replace("YYYY-MM-DD", "2026-01-31")))


def test_the_example_plays_a_match(capsys):
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], {})
    assert read_record(capsys.readouterr().out.encode()).final.phase == "over"
