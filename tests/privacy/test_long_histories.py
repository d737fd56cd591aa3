"""No query grows with what a player has gathered: in variables, in depth or in number."""

import sqlite3
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import Min
from django.urls import reverse
from django.utils import timezone

from accounts.models import Block, User
from games.models import ChatMessage, Match, Player, Seat, Table
from games.privacy.purge import purge
from tests.history.staging import win
from tests.support.people import PASSWORD, client_of, log_in
from tests.support.tables import person

MET = 1100
MOST_QUERIES = 100


@pytest.fixture
def veteran():
    """A guest who has played, chatted with and been blocked by each of so many people."""
    user = person("Vera", guest=True)
    first = win(user, person("First"))
    shared = {name: getattr(first, name) for name in ("rules", "state", "status", "ended_at")}
    others = User.objects.bulk_create(User(name=f"P{n}", username=f"p{n}") for n in range(MET))
    tables = Table.objects.bulk_create(
        Table(code=f"A{n:05}", size=2, status=Table.Status.CLOSED, host=user) for n in range(MET)
    )
    matches = Match.objects.bulk_create(Match(table=table, **shared) for table in tables)
    result = {"heads": 3, "ended_at": first.ended_at, "counts": True, "table_size": 2, "turns": 10}
    Player.objects.bulk_create(
        Player(match=match, seat=seat, user=sitter, place=seat + 1, **result)
        for match, other in zip(matches, others, strict=True)
        for seat, sitter in enumerate((user, other))
    )
    Seat.objects.bulk_create(Seat(table=table, position=0, user=user) for table in tables)
    Block.objects.bulk_create(Block(blocker=other, blocked=user) for other in others)
    ChatMessage.objects.bulk_create(
        ChatMessage(table=tables[0], author=user, text="Hello") for _ in range(MET)
    )
    return user


@pytest.fixture(autouse=True)
def _few_variables(db):
    """SQLite's usual limit is 32,766. This one is reached by fewer rows."""
    if connection.vendor != "sqlite":
        yield
        return
    connection.ensure_connection()
    before = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
    yield
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, before)


def test_their_export_and_their_pages(veteran, operator, django_assert_max_num_queries):
    client, desk = client_of(veteran), client_of(operator)
    with django_assert_max_num_queries(MOST_QUERIES):
        data = client.post(reverse("export_data")).json()
    assert len({match["seats"][1] for match in data["matches"]}) == MET + 1
    assert data["matches"][0]["your_seat"] == 1 and len(data["messages"]) == MET
    for visitor, path in [
        (client, "/matches/"),
        (client, "/matches/results.csv"),
        (client, f"/players/{veteran.pk}/"),
        (client, "/accounts/settings/"),
        (desk, "/admin/games/match/"),
        (desk, f"/admin/accounts/user/{veteran.pk}/change/"),
        (desk, f"/admin/accounts/user/{veteran.pk}/delete/"),
    ]:
        with django_assert_max_num_queries(MOST_QUERIES):
            response = visitor.get(path)
            assert response.status_code == 200 and response.getvalue(), path


def test_their_deletion(veteran, django_assert_max_num_queries):
    client = client_of(veteran)
    with django_assert_max_num_queries(2 * MOST_QUERIES):
        assert client.post(reverse("delete_account")).status_code == 302
    assert not User.objects.filter(pk=veteran.pk).exists() and not ChatMessage.objects.exists()
    assert Table.objects.aggregate(least=Min("version"))["least"] > 0


def test_their_log_in_to_an_account(veteran, django_assert_max_num_queries):
    account, client = User.objects.create_user("Vera B", password=PASSWORD), client_of(veteran)
    Block.objects.create(blocker=User.objects.get(name="P1"), blocked=account)
    with django_assert_max_num_queries(2 * MOST_QUERIES):
        log_in(client, "Vera B")
    assert account.played.count() == MET + 1
    assert Block.objects.filter(blocked=account).count() == MET


def test_the_purge_of_their_chat(veteran):
    ChatMessage.objects.update(sent_at=timezone.now() - timedelta(days=31))
    purge()
    assert not ChatMessage.objects.exists()
