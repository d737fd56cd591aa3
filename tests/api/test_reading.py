import re

import httpx
from django.test import Client

from accounts.errors import CODES
from games.engine.record import read_record
from games.models import Rating, Tournament
from games.tournaments import entrants, rounds, running
from tests.support import tables
from tests.support.people import client_of, set_policy, text
from tests.support.programs import api_of, error_of, program
from tests.support.server import ROOT

HANDS = [[11], [32]]


def all_items(client, path):
    items = []
    while path:
        page = client.get(path).json()
        items, path = items + page["items"], page["next"]
    return items


def test_ones_matches_come_in_pages_by_token_or_by_log_in(ada):
    greedy = program(ada)
    slugs = [tables.play_out(tables.match(ada, greedy, hands=HANDS)).slug for _match in range(5)]
    tables.match(ada, greedy)
    for seat, client in enumerate([client_of(ada), api_of(greedy)], 1):
        matches = all_items(client, "/api/matches/?size=2")
        assert [(each["id"], each["your_seat"]) for each in matches] == [
            (slug, seat) for slug in slugs[::-1]
        ]
    assert [each["played_by"] for each in matches[0]["players"]] == ["person", "program"]
    assert Client().get(f"/api/matches/{slugs[-1]}/").json() == matches[0] | {"your_seat": None}
    assert error_of(Client().get("/api/matches/")) == (401, "unauthorized")
    for query in ("page=0", "size=101", "page=x", f"page={10**30}"):
        refused = api_of(greedy).get(f"/api/matches/?{query}")
        assert error_of(refused) == (400, "bad_request")
        assert query[:4] in refused.json()["message"]


def test_a_record_is_the_pages_own_and_as_well_guarded(ada):
    greedy = program(ada)
    match = tables.play_out(tables.match(ada, "easy"))
    record = Client().get(f"/api/matches/{match.slug}/record/").content
    assert record == Client().get(f"/matches/{match.slug}/record.json").content
    assert read_record(record).seats[0] == "Ada"

    running_slug = tables.now(tables.match(ada, greedy)).table.match.slug
    assert api_of(greedy).get(f"/api/matches/{running_slug}/record/").status_code == 404
    embargoed = tables.play_out(tables.arrange(ada, "easy", seed="same"))
    assert client_of(ada).get(f"/api/matches/{embargoed.slug}/record/").status_code == 403
    assert client_of(ada).get(f"/api/matches/{embargoed.slug}/").status_code == 200

    set_policy(guests=False, signup="closed")
    for path in (f"matches/{match.slug}/record", "leaderboard", "ladder"):
        assert error_of(Client().get(f"/api/{path}/")) == (403, "forbidden")
        assert api_of(greedy).get(f"/api/{path}/").status_code == 200


def test_the_leaderboard_counts_ranks_across_pages():
    for value, user in enumerate(tables.people(4)):
        Rating.objects.create(user=user, value=1500.4 + value, matches=9 + value)
    rows = all_items(Client(), "/api/leaderboard/?size=2")
    assert [(row["rank"], row["name"], row["rating"]) for row in rows] == [
        (1, "Dev", 1503),
        (2, "Cleo", 1502),
        (3, "Ben", 1501),
    ]


def test_standings_agree_with_the_spreadsheet(django_capture_on_commit_callbacks):
    host, *others = tables.people(4)
    event = running.create(Tournament(name="Cup", rules={"deals": 1}), host)
    for user in others:
        entrants.join(event.code, user, user.name)
    path = f"/api/tournaments/{event.code}/standings/?size=2"
    assert [row["rank"] for row in all_items(Client(), path)] == [None] * 3
    rounds.start_round(event.code, 1)
    with django_capture_on_commit_callbacks(execute=True):
        tables.play_out(others[0].seats.get().table.code)
    sheet = Client().get(f"/tournaments/{event.code}/standings.csv").content.decode()
    columns = ("rank", "name", "status", "points", "heads")
    assert [[row[name] for name in columns] for row in all_items(Client(), path)] == [
        [int(rank), name, status, float(points), int(heads)]
        for rank, name, status, points, heads, *_ in (line.split(",") for line in sheet.split()[1:])
    ]


def test_past_the_rate_limit_it_says_how_long_to_wait(ada, settings):
    settings.THROTTLE_SCALE = 0.02
    client = api_of(program(ada))
    *allowed, refused = (client.get("/api/account/") for _try in range(4))
    assert [each.status_code for each in allowed] == [200] * 3
    assert error_of(refused) == (429, "rate_limited")
    assert 1 <= int(refused["Retry-After"]) <= 60


def test_errors_that_no_route_gives_have_the_same_form(site):
    with httpx.Client(base_url=f"{site.url}/api/") as client:
        assert error_of(client.get("nothing/")) == (404, "not_found")
        assert error_of(bare := client.post("matches/abc/move")) == (404, "not_found")
        assert "end with a slash" in bare.json()["message"]
        assert error_of(wrong := client.delete("matches/")) == (405, "wrong_method")
        assert wrong.headers["Allow"] == "GET"
        huge = client.post("matches/abc/move/", content=b" " * 300_000)
        assert error_of(huge) == (413, "too_large")
        german = client.get("stream/", headers={"Accept-Language": "de"})
        assert (error_of(german), "gültige" in german.json()["message"]) == (
            (401, "unauthorized"),
            True,
        )


def test_the_description_the_page_and_the_manual_name_every_route_and_code():
    schema, page = Client().get("/api/openapi.json").json(), text(Client().get("/api/"))
    manual = (ROOT / "docs" / "api.md").read_text()
    assert len(schema["paths"]) == 9
    for path in schema["paths"]:
        assert path in page
        assert re.sub(r"\{(\w+)\}", lambda name: name[1].upper(), path) in manual
    assert schema["paths"]["/api/stream/"]["get"]["security"] == [{"Token": []}]
    assert schema["paths"]["/api/ladder/"]["get"]["security"] == [{"Token": []}, {}]
    assert all(f"`{code}`" in manual for code in CODES.values())
