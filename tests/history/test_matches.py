import json
from datetime import UTC, datetime

import pytest
from django.test import Client

from games.engine import Pick, TakeBack
from games.engine.record import read_record
from games.history import views as history
from games.history.queries import Filter, history_of
from games.models import Match, Player
from games.tables import seating
from games.tables.moves import use_hint
from tests.history.staging import VARIANTS, finish, links, win
from tests.support import tables as staged
from tests.support.people import client_of, text

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_every_variant_has_a_page_a_record_and_a_filter(rules, request):
    ada = staged.person("Ada", guest=True)
    match = staged.play_out(staged.match(ada, "easy", rules=rules))
    client, name = client_of(ada), request.node.callspec.id

    page = text(client.get(match.get_absolute_url()))
    assert all(words in page for words in ("Review", "Replay", "Download record", "<polyline"))
    assert 'href="/rules/#' in page
    record = read_record(client.get(f"/matches/{match.slug}/record.json").content)
    assert record.final.phase == "over"
    totals = [sum(heads) for heads in zip(*record.final.counted_scores, strict=True)]
    assert totals == [player.heads for player in match.players.all()]

    variants = [other for other in VARIANTS if other != "house-rules"]
    (found,) = (variant for variant in variants if history_of(ada.pk, Filter(rules=variant)))
    assert found == ("classic" if name == "house-rules" else name)
    assert links(client.get("/matches/", {"rules": found})) == [match.slug]


def test_nothing_of_a_running_match_is_reachable():
    ada = staged.person("Ada")
    staged.match(ada, "easy", listed=True)
    client, slug = client_of(ada), Match.objects.get().slug
    for part in ("", "record.json", "replay/"):
        assert client.get(f"/matches/{slug}/{part}").status_code == 404
    for url in ("/matches/", "/matches/?result=abandoned", f"/players/{ada.pk}/"):
        assert slug not in text(client.get(url))
    assert slug.encode() not in client.get("/matches/results.csv").getvalue()
    assert slug[:8].encode() not in client.get("/matches/records.zip").getvalue()


def test_an_unlisted_match_is_open_by_its_link_but_no_page_gives_that_away():
    ada, ben = staged.people(2)
    unlisted, public = win(ada, ben), win(ada, ben, listed=True)
    assert "Ada won" in text(Client().get(unlisted.get_absolute_url()))
    assert links(Client().get(f"/players/{ada.pk}/")) == [public.slug]
    assert links(Client().get("/matches/")) == []


def test_matches_come_latest_first_in_pages(monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 2)
    ada = staged.person("Ada")
    slugs = [win(ada, "easy").slug for _ in range(3)][::-1]
    client = client_of(ada)
    first = client.get("/matches/?result=won")
    assert links(first) == slugs[:2]
    assert "?result=won&page=2" in text(first)
    second = client.get("/matches/?page=2")
    assert (links(second), "Older" in text(second)) == (slugs[2:], False)
    assert "no older matches" in text(client.get("/matches/", {"page": "9" * 30}))
    assert links(client.get("/matches/?page=x")) == slugs[:2]


def test_the_filter_takes_a_name_as_the_list_shows_it():
    ada, ben = staged.people(2)
    one, two = win(ada, "easy"), finish([ada, "easy", "easy"], [1, 2, 3])
    numbered, deleted = win(ada, staged.person("Pupil 1")), win(ada, ben)
    ben.delete()
    for name, expected in [
        ("Easy bot", [two, one]),
        ("Dot", [two]),
        ("bibi (easy bot)", [two, one]),
        ("Bibi (Hard bot)", []),
        ("Easy bot 3", []),
        ("Pupil 1", [numbered]),
        ("Deleted player", [deleted]),
    ]:
        found = links(client_of(ada).get("/matches/", {"opponent": name}))
        assert found == [match.slug for match in expected], name


def test_filters_by_opponent_result_and_day():
    ada, ben = staged.people(2)
    zoe = staged.person("Özge", guest=True)
    beat_ben, lost_to_zoe, beat_bot = win(ada, ben), win(zoe, ada), win(ada, "hard")
    late = datetime(2026, 3, 1, 23, 30, tzinfo=UTC)
    Player.objects.filter(match=beat_ben).update(ended_at=late)
    client = client_of(ada)
    for query, expected in [
        ({"opponent": "  bEN "}, [beat_ben]),
        ({"opponent": "özge"}, [lost_to_zoe]),
        ({"opponent": "hard bot"}, [beat_bot]),
        ({"opponent": "Ada"}, []),
        ({"result": "lost"}, [lost_to_zoe]),
        ({"result": "won", "opponent": "Özge"}, []),
        ({"since": "2026-03-01", "until": "2026-03-01"}, [beat_ben]),
        ({"until": "2026-03-01", "zone": "Europe/Berlin"}, []),
        ({"until": "2026-03-01", "zone": "../nowhere"}, [beat_ben]),
        ({"until": "2026-03-01", "zone": "a/" * 600 + "b"}, [beat_ben]),
    ]:
        assert links(client.get("/matches/", query)) == [match.slug for match in expected], query


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("since=01/02/2026", "year-month-day"),
        ("since=2026-02-02&until=2026-02-01", "before the first"),
        ("until=9999-12-31&zone=America/Lima", "2999"),
        ("rules=chess", "chess is not one of"),
        ("opponent=a%00b", "Null characters"),
    ],
)
def test_a_bad_filter_names_its_cause(query, cause):
    client = client_of(staged.person("Ada"))
    for url in ("/matches/", "/matches/results.csv"):
        response = client.get(f"{url}?{query}")
        assert response.status_code == 400
        assert cause in text(response)


def test_the_record_says_who_made_each_move_and_where_a_hint_was_used():
    ada, ben = staged.people(2)
    hands = [[11, 12, 13], [31, 32, 33], [51, 52, 53]]
    code = staged.match(ada, ben, "easy", hands=hands, clock=30)
    use_hint(code, ada.pk, staged.now(code).decision)
    for move in (Pick(0, 11), TakeBack(0), Pick(0, 12)):
        staged.make(code, move)
    staged.play_until(code, lambda state: 2 not in state.awaited)
    staged.run_out_clock(code)
    seating.leave(code, ben.pk)
    match = staged.play_out(code)

    record = json.loads(Client().get(f"/matches/{match.slug}/record.json").content)
    assert record["played_by"] == ["person", "person", "bot:easy"]
    assert record["abandoned_by"] == [2]
    assert record["started"] <= record["ended"] == f"{match.ended_at:%Y-%m-%dT%H:%M:%SZ}"
    first, _second, last = (turn["notes"] for turn in record["deals"][0]["turns"])
    assert first == [
        {"seat": 1, "move": "pick", "hint": True},
        {"seat": 2, "move": "pick", "by": "timeout"},
    ]
    assert last[0] == {"seat": 2, "move": "pick", "by": "bot"}


def test_a_deleted_player_is_anonymous_everywhere():
    ada, ben = staged.people(2)
    match = win(ada, ben, rated=True)
    ben.delete()
    client, page = client_of(ada), match.get_absolute_url()
    for url in (page, f"{page}record.json", f"{page}replay/", "/matches/", "/matches/results.csv"):
        content = client.get(url).getvalue().decode()
        assert "Deleted player" in content
        assert ">Ben" not in content
        assert '"Ben' not in content


@pytest.mark.parametrize(
    ("rules", "moment"),
    [
        ({}, lambda state: True),
        ({}, lambda state: state.phase == "row"),
        ({"dealing": "draft"}, lambda state: len(state.hands[0]) == 3),
        ({"practice_deal": True}, lambda state: len(state.turns) == 2),
        ({"coop": "buffalo"}, lambda state: state.phase == "team"),
    ],
    ids=["dealt", "row", "draft", "practice", "team"],
)
def test_a_match_that_was_broken_off_can_be_read_and_replayed(rules, moment):
    ada, ben = staged.people(2)
    code = staged.match(ada, ben, rules=rules)
    staged.play_until(code, moment)
    staged.call_off(code)
    client, page = client_of(ada), Match.objects.get().get_absolute_url()
    assert links(client.get("/matches/?result=abandoned"))
    assert "Unfinished match" in text(client.get(page))
    assert read_record(client.get(f"{page}record.json").content).final.phase != "over"
    assert "The match ends here, unfinished." in text(client.get(f"{page}replay/?deal=99"))


def test_a_shared_win_names_both():
    ada, ben, cleo = staged.people(3)
    match = finish([ada, ben, cleo], heads=[0, 0, 1])
    assert "Ada and Ben shared the win" in text(client_of(cleo).get(match.get_absolute_url()))
