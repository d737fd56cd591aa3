"""With the same cards, a table that finishes early gives nothing away to those still playing."""

import io
import re
import zipfile
from dataclasses import replace

import pytest
from django.test import Client
from django.urls import get_resolver, reverse

from accounts.models import User
from games.models import LoggedMove, Match, Review, Table, codec
from games.tables import arranged
from games.tables.changes import refresh
from games.tables.snapshots import forget
from tests.support.people import client_of, text
from tests.support.sockets import TableSocket
from tests.support.tables import arrange, now, people, person, play_out, play_until

# What differs between two answers that say the same.
INCIDENTAL = re.compile(rb'[A-Za-z0-9]{64}|data-(now|version)="\d+"|<time.*?</time>', re.S)


def addresses(ended, player):
    """Every route to this table, match or player, and every list that could hold them."""
    known = {"code": ended.table.code, "slug": ended.slug, "user_id": player.pk, "special": "stop"}
    routes = get_resolver().reverse_dict
    for name in sorted(name for name in routes if isinstance(name, str)):
        wanted = routes[name][0][0][1]
        is_about_play = wanted or re.search("match|export|home|report|own", name)
        if is_about_play and set(wanted) <= set(known) and not re.match("tournament|pad", name):
            yield reverse(name, kwargs={key: known[key] for key in wanted})
    yield reverse("match_replay", args=[ended.slug]) + "?deal=1&turn=3&seat=2"
    yield reverse("match_review", args=[ended.slug]) + "?seat=2&move=1"
    yield reverse("table_frame", args=[ended.table.code]) + "?screen"
    yield reverse("admin:games_match_change", args=[ended.pk])
    yield reverse("admin:games_table_change", args=[ended.table_id])


def body(response):
    content = response.getvalue()
    if response.get("Content-Type") == "application/zip":
        archive = zipfile.ZipFile(io.BytesIO(content))
        content = b"".join(map(archive.read, archive.namelist()))
    return response.status_code, INCIDENTAL.sub(b"", content)


def swap_cards(ended, other):
    """Give the match the other's cards and moves, and leave it its own scores."""
    own, theirs = (codec.decode_state(each.state) for each in (ended, other))
    same = {"scores": own.scores, "decision": own.decision}
    state = replace(theirs, **same)
    ended.log.all().delete()
    LoggedMove.objects.filter(match=other).update(match=ended)
    Match.objects.filter(pk=ended.pk).update(state=codec.encode(state), step=other.step, seed="two")
    refresh(ended.table.code)
    forget(ended.table.code)


@pytest.mark.django_db
@pytest.mark.parametrize("role", ["player", "still playing", "friend", "nobody", "operator"])
def test_no_answer_depends_on_the_cards(role, settings):
    settings.THROTTLE_SCALE = 1000
    ada, ben, cleo, dev = people(4)
    ended = play_out(arrange(ada, ben, seed="one", tracker=True))
    other = play_out(arrange("easy", "easy", seed="two"))
    playing = arrange(cleo, dev, seed="one")
    users = {"player": ada, "still playing": cleo, "friend": person("Eli")}
    users["operator"] = User.objects.create_user("Olga", is_staff=True, is_superuser=True)
    client = Client() if role == "nobody" else client_of(users[role])
    stage = {"X-Stage": f"play-{ended.pk}", "HX-Request": "true"}
    asked = list(addresses(ended, ada))

    def answers():
        gets = {url: body(client.get(url)) for url in asked}
        parts = {f"part {url}": body(client.get(url, headers=stage)) for url in asked}
        fields = {"seat": 1, "move": 1, "phrase": "hello", "decision": f"{ended.pk}.1"}
        acting = [url for url in asked if re.search("review|hint|move|return|rematch", url)]
        posts = {f"post {url}": body(client.post(url, fields, headers=stage)) for url in acting}
        return gets | parts | posts

    answers()  # The first visit leaves its marks: presence, cookies.
    before = answers()
    swap_cards(ended, other)
    assert [url for url, answer in answers().items() if answer != before[url]] == []
    assert len(asked) > 25
    assert not Review.objects.exists() and Table.objects.count() == 3
    if role != "still playing":
        for part in ("", "frame/", "screen/"):
            assert client.get(f"/t/{playing}/{part}").status_code == 403


@pytest.mark.django_db
def test_all_opens_when_the_embargo_is_lifted():
    ada, ben = people(2)
    ended, client = play_out(arrange(ada, ben, seed="one")), client_of(ada)
    pages = [f"/matches/{ended.slug}/{part}" for part in ("replay/", "record.json", "review/")]
    for page in pages:
        assert "when the round is over" in text(client.get(page))
    assert "when the round is over" in text(client.get(ended.get_absolute_url()))
    assert body(client.get("/matches/records.zip")) == (200, b"")
    arranged.lift_embargo([ended.pk])
    assert [client.get(page).status_code for page in pages] == [200] * 3
    assert pages[0] in text(client.get(ended.table.get_absolute_url()))
    assert body(client.get("/matches/records.zip"))[1]
    teacher = client_of(person("Teacher"))
    assert teacher.get(f"{pages[2]}?seat=2").context["name"] == "Ben"


def test_only_a_socket_that_followed_the_match_gets_its_last_turn(site):
    ada, ben = people(2)
    code = arrange(ada, ben, seed="one")
    play_until(code, lambda state: len(state.hands[0]) == 1)
    with TableSocket(site, code, ada) as following:
        following.reach(now(code).table.version)
        ended = play_out(code)
        following.reach(now(code).table.version)
        assert not any('data-stage="results' in frame for frame in following.frames)
        assert any('id="results"' in frame for frame in following.frames)
        with TableSocket(site, code, ada, f"language=en&stage=play-{ended.pk}") as later:
            frame = later.reach(now(code).table.version)
    assert 'id="results"' in frame and 'id="rows"' not in frame and 'id="log"' not in frame
