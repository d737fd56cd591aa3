import re

import pytest
from django.test import Client

from games.bots import LEVELS
from games.bots.cast import CAST, LOOKS
from games.history.past import past_match
from games.models import Player, Seat
from games.tables import seating
from games.tables.names import seat_names
from games.tables.snapshots import read_snapshot
from tests.support import tables

pytestmark = pytest.mark.django_db


def names(code):
    return seat_names(read_snapshot(code).table)


def looks(path):
    return re.findall(r"face face-\w+ look-(\d)", Client().get(path).text)


def test_every_level_has_a_name_for_every_look():
    assert set(CAST) == set(LEVELS)
    assert len({name for each in CAST.values() for name in each}) == LOOKS * len(LEVELS)


def test_nine_bots_have_nine_faces_from_the_lobby_to_the_match_page():
    ada = tables.person("Ada")
    code = tables.lobby(ada, "easy", "hard", size=10)
    seating.add_bots(code, ada.pk, "easy", fill=True)
    assert len(set(looks(f"/t/{code}/"))) == 9
    code = tables.match(ada, *["easy"] * 9, hands=[[card] for card in range(11, 21)])
    at_the_table = looks(f"/t/{code}/")
    assert len(set(at_the_table)) == 9
    tables.play_out(code)
    assert set(looks(f"/matches/{tables.now(code).table.match.slug}/")) == set(at_the_table)


def test_a_bot_keeps_its_name_when_others_go_and_its_look_when_its_level_changes():
    ada = tables.person("Ada")
    code = tables.lobby(ada, "easy", "easy", "easy")
    _own, first, second, _third = tables.now(code).table.seats
    seating.remove_seat(code, ada.pk, first.id)
    seating.set_bot_level(code, ada.pk, second.id, "expert")
    assert names(code) == ("Ada", "Delta", "Fips")


def test_a_bot_is_told_from_a_person_of_its_name():
    code = tables.lobby(tables.person("Ada"), "easy", tables.person("bibi"))
    assert names(code) == ("Ada", "Bibi (Easy bot)", "bibi")


def test_a_past_match_gives_the_level_and_one_stored_without_names_keeps_its_own():
    code = tables.match(tables.person("Ada"), "easy", "easy", hands=[[11], [12], [13]])
    tables.play_out(code)
    slug = tables.now(code).table.match.slug
    assert past_match(slug, None).names == ("Ada", "Bibi (Easy bot)", "Dot (Easy bot)")
    for model in (Seat, Player):
        model.objects.update(name="")
    assert names(code) == past_match(slug, None).names == ("Ada", "Easy bot 1", "Easy bot 2")
