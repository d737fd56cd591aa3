import csv
import io
import re

import pytest
from playwright.sync_api import expect

from games.models import Entrant, Round, Tournament
from games.tournaments import rounds
from games.tournaments.changes import changing
from tests.support.access import assert_accessible
from tests.support.events import Event
from tests.support.people import text

pytestmark = pytest.mark.django_db


def event(*names, **options):
    tournament = Tournament.objects.create(name="Club night", **options)
    Entrant.objects.bulk_create(Entrant(tournament=tournament, name=name) for name in names)
    return tournament


def add_round(tournament, *tables, status=Round.Status.OVER, is_final=False):
    """Each table is a dict of heads by name."""
    ids = dict(tournament.entrants.values_list("name", "pk"))
    with changing(tournament.code) as locked:
        locked.status = Tournament.Status.RUNNING
        number = locked.rounds.count() + 1
        added = locked.rounds.create(number=number, status=status, is_final=is_final)
        for index, heads in enumerate(tables):
            table = added.tables.create(number=index + 1)
            for position, name in enumerate(heads):
                table.seats.create(position=position, entrant_id=ids[name], heads=heads[name])
    return added


def rows(client, tournament, separator=",", query="", **headers):
    response = client.get(f"{tournament.get_absolute_url()}standings.csv{query}", headers=headers)
    assert response.content.startswith(b"\xef\xbb\xbf")
    text = io.StringIO(response.content.decode("utf-8-sig"))
    return list(csv.DictReader(text, delimiter=separator))


def reasons(client, tournament):
    page = client.get(f"{tournament.get_absolute_url()}print/").text
    return dict(re.findall(r"<bdi>(.*?)</bdi>.*?<p>(.*?)</p>", page, re.DOTALL))


def test_each_rank_is_explained(client):
    tournament = event("Ada", "Ben", "Cy", "Di", "Ed", "Late")
    add_round(tournament, {"Ada": 0, "Ben": 6, "Cy": 9}, {"Di": 3, "Ed": 4})
    found = reasons(client, tournament)
    assert list(found) == ["Ada", "Di", "Ben", "Ed", "Cy", "Late"]
    assert found["Di"] == (
        "Level with Ada, but behind on heads relative to the table: "
        "\N{MINUS SIGN}0.5 to \N{MINUS SIGN}5."
    )
    assert found["Ben"] == "Behind Di on place points: 50 to 100."
    assert found["Late"] == (
        "Level with Cy, but behind on rounds played: 0 to 1. "
        "1 round without a result counts as its worst."
    )

    add_round(tournament, {"Ada": 7, "Di": 1}, is_final=True)
    found = reasons(client, tournament)
    assert next(iter(found.items())) == ("Di", "Place 1 in the final, with 1 head.")


def test_only_finished_rounds_count_and_neither_a_void_table_nor_someone_removed(client):
    tournament = event("Ada", "Ben", "Cy", "Di")
    first = add_round(tournament, {"Ada": 0, "Ben": 6}, {"Cy": 3, "Di": 4})
    add_round(tournament, {"Ben": 0, "Ada": 6}, {"Cy": None, "Di": None}, status="running")
    first.tables.filter(number=2).update(voided=True)
    tournament.entrants.filter(name="Di").update(status=Entrant.Status.REMOVED)
    found = [(row["name"], row["points"], row["rounds_played"]) for row in rows(client, tournament)]
    assert found == [("Ada", "100", "1"), ("Ben", "0", "1"), ("Cy", "0", "0")]


def test_each_result_links_its_match_and_for_an_organiser_its_review(client, django_user_model):
    tournament = event("Ada", "Ben", "Cy", "Di", table_size=2)
    rounds.start_round(tournament.code, 1)
    rounds.end_round(tournament.code, 1)
    matches = [table.match.get_absolute_url() for table in tournament.rounds.get().tables.all()]
    page = client.get(tournament.get_absolute_url()).text
    assert [page.count(f'href="{match}"') for match in matches] == [2, 2]
    assert "/review/" not in page

    teacher = django_user_model.objects.create_user("Teacher")
    with changing(tournament.code) as locked:
        locked.organisers.add(teacher)
    client.force_login(teacher)
    page = client.get(tournament.get_absolute_url()).text
    assert all(f"{match}review/?seat={seat}" in page for match in matches for seat in (1, 2))


def test_the_csv_keeps_names_as_text_and_suits_a_german_spreadsheet(client):
    heads = {"=1+1": 0, "Jürgen; M.": 1, "Mai 4": 2, "<b>": 4}
    tournament = event(*heads)
    assert [row["rank"] for row in rows(client, tournament)] == [""] * 4
    add_round(tournament, heads)
    german = rows(client, tournament, ";", accept_language="de")
    assert [row["name"] for row in german] == ["'=1+1", "Jürgen; M.", "'Mai 4", "'<b>"]
    assert (german[1]["points"], german[1]["heads_relative_to_table"]) == ("66,67", "-0,75")
    assert rows(client, tournament)[1]["round_1_points"] == "66.67"
    assert rows(client, tournament, ";", "?separator=semicolon") == german
    home = tournament.get_absolute_url()
    assert client.get(f"{home}standings.csv?separator=x").status_code == 400
    for page in ("print/", "screen/"):
        text = client.get(home + page).text
        assert "&lt;b&gt;" in text
        assert "<b>" not in text


def test_the_page_and_the_big_screen_show_who_of_a_list_is_still_missing(client):
    cup = Event()
    cup.do("names", names="Ada\nBen\nCleo")
    cup.join("Ben")
    screen, page = (text(client.get(cup.url + path)) for path in ("screen/", ""))
    assert "Here so far: 1 of 3" in screen
    assert re.findall(r'is-awaited">(\w+)', screen) == ["Ada", "Cleo"]
    assert re.search(r"Ben </li>.*Not here yet.*Ada </li>.*Cleo </li>", page)


@pytest.mark.browser
def test_the_big_screen_follows_a_large_evening_and_shows_everyone_in_turn(site, visitor):
    names = [f"Entrant {number}" for number in range(60)]
    tournament = event(*names)
    page = visitor(viewport={"width": 1920, "height": 1080})
    page.goto(f"{site.url}{tournament.get_absolute_url()}screen/")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    expect(page.get_by_text("60 players")).to_be_visible()

    tables = [dict.fromkeys(names[start : start + 3]) for start in range(0, 60, 3)]
    running = add_round(tournament, *tables, status=Round.Status.RUNNING)
    expect(page.get_by_text("Tables finished: 0 of 20")).to_be_visible()
    assert_accessible(page)

    with changing(tournament.code):
        for table in running.tables.all():
            for seat in table.seats.all():
                seat.heads = seat.position * (30 - table.number)
                seat.save()
        tournament.rounds.update(status=Round.Status.OVER)
    expect(page.get_by_text("Next: Round 2 of 3")).to_be_visible()
    page.get_by_label("Hold this page").check()
    seen = set()
    for _page in range(3):
        for cell in page.locator(".hall-ranks td.truncate:visible").all():
            seen.add(cell.inner_text())
        assert page.evaluate("document.documentElement.scrollHeight") == 1080
        page.keyboard.press("ArrowRight")
    assert seen == set(names)

    with changing(tournament.code) as locked:
        locked.status = Tournament.Status.OVER
    expect(page.locator(".step-1")).to_contain_text("Entrant 0")
    assert_accessible(page)
