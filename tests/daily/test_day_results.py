"""A result beside everyone else's."""

import re

import pytest
from django.test import Client

from accounts.models import Block, Sanction, User
from games.daily.actions import deal_of
from games.daily.days import today
from games.models import Match
from tests.support import tables
from tests.support.daily import play, shown
from tests.support.people import client_of, set_policy, text

pytestmark = pytest.mark.usefixtures("db", "set_time")


def scored(name, heads, **options):
    user, match = tables.person(name, **options), Match.objects.create(status="finished")
    deal_of(today()).attempts.create(user=user, match=match, heads=heads)
    return user


def board(client, path="/daily/"):
    return [f"{row.place} {row.user}" for row in client.get(path).context.get("board") or ()]


def test_the_board_has_accounts_that_the_viewer_may_see(client, set_time):
    ada = client_of(user := tables.person("Ada"))
    for name, heads, is_guest in [("Ben", 3, False), ("Gil", 0, True), ("Cleo", 8, False)]:
        scored(name, heads, guest=is_guest)
    Block.objects.create(blocker=scored("Dev", 1), blocked=user)
    Sanction.objects.create(user=scored("Eli", 0), kind="ban")
    User.objects.filter(pk=scored("Fay", 20).pk).update(is_active=False)
    Match.objects.filter(daily_attempt__user=scored("Gus", 0)).update(voided=True)
    assert board(ada) == []
    assert "5 people have played it" in text(ada.get("/daily/"))

    play(ada, heads=3)
    assert sorted(board(ada)) == ["1 Ada", "1 Ben", "3 Cleo"]
    assert shown(ada, "daily-average") == 6.4
    assert "fewer heads than 2 of 5 other players" in text(ada.get("/daily/"))
    columns = ada.get("/daily/").context["field"].columns
    assert [(each.label, each.people) for each in columns if each.is_own] == [("1\N{EN DASH}4", 3)]

    set_time("2026-03-11 08:00Z")
    assert board(client, "/daily/2026-03-10/")[0] == "1 Dev"
    set_policy(guests=False, signup="closed")
    assert board(Client(), "/daily/2026-03-10/") == []


def test_a_long_board_ends_with_the_viewer():
    for heads in range(12):
        scored(f"Player {heads}", heads)
    play(ada := client_of(tables.person("Ada")), heads=40)
    assert board(ada)[9:] == ["10 Player 9", "13 Ada"]


def test_the_line_to_share_and_the_home_page(client, set_time):
    assert all(f'href="{path}"' in text(client.get("/")) for path in ("/daily/", "/puzzles/"))
    play(client)
    set_time("2026-03-11 08:00Z")
    play(client, heads=7)
    assert "Your result" in text(client.get("/"))
    line = re.search(r'id="share-line".*?>(.*?)</p>', text(client.get("/daily/")))[1]
    assert line == (
        "Nimmt daily deal 2026-03-11 · 🐂 7 heads · 🔥 2 days in a row · http://testserver/daily/"
    )
    set_time("2026-03-12 08:00Z")
    assert "2 days in a row" in text(client.get("/"))
