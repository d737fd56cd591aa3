"""Joining, leaving, and what an organiser can do to players and results."""

import pytest
from django.test import Client

from accounts.models import Sanction, User
from games.live.access import viewer_of
from games.live.topics import TOPICS, Subscription
from games.models import Correction, Player, Round
from games.tournaments import entrants
from games.tournaments.access import topic_key
from games.tournaments.results import standings_of
from tests.support.events import Event
from tests.support.people import client_of, set_policy, text, who
from tests.support.tables import now, person

pytestmark = pytest.mark.django_db(transaction=True)


def seat_of(event, name, number=1):
    seat = event.entrant(name).seats.get(table__round__number=number)
    return now(seat.table.table.code).table.seats[seat.position]


def test_joining_twice_is_one_place_and_a_name_is_one_persons():
    event = Event("Ada")
    assert event.join("Ada", event.phones["Ada"]).status_code == 302
    users = User.objects.count()
    refused = event.join(" ADA ")
    assert refused.status_code == 409 and "free your place" in text(refused)
    assert (event.row.entrants.count(), User.objects.count()) == (1, users)


def test_a_latecomer_and_somebody_who_sat_out_play_the_next_round():
    event = Event("Ada", "Ben", "Cleo")
    event.say("Cleo", "resting")
    event.do("start", number=1)
    event.join("Dev")
    assert "began without you" in text(event.phones["Dev"].get(event.url))
    event.play(1)
    event.say("Cleo", "playing")
    event.do("start", number=2)
    assert [sorted(event.seating(n)[0]) for n in (1, 2)] == [
        ["Ada", "Ben"],
        ["Ada", "Ben", "Cleo", "Dev"],
    ]


def test_a_bot_finishes_the_match_of_one_who_withdraws_or_is_awaited():
    event = Event("Ada", "Ben", "Cleo")
    event.do("start", number=1)
    assert text(event.organiser.get(event.url)).count("Awaited") == 3
    event.say("Ada", "withdrawn")
    event.do(f"entrants/{event.entrant('Ben').pk}/cover")
    assert [seat_of(event, name).covered for name in event.phones] == [True, True, False]
    assert text(event.organiser.get(event.url)).count("Awaited") == 1
    assert "data-go" not in text(event.phones["Ada"].get(event.url))


def test_whoever_joins_under_a_listed_name_takes_that_place_and_its_seat():
    person("Ben")
    event = Event("Ada")
    event.do("names", names="Müller, Anna\nBen\nAda")
    event.do("names", names="Ben")
    event.do("start", number=1)
    assert seat_of(event, "Müller Anna").covered
    event.join("anna müller")
    event.join("Ben")
    assert event.row.entrants.count() == 3
    for typed, listed in (("anna müller", "Müller Anna"), ("Ben", "Ben")):
        seat = seat_of(event, listed)
        assert (seat.user_id, seat.covered) == (who(event.phones[typed]).pk, False)
    assert who(event.phones["Ben"]).name != "Ben"


@pytest.mark.parametrize(
    ("names", "complaint"),
    [
        ("Ada\nBen\nada", "Line 3, “ada”: That name is in the list twice."),
        ("Ada\n<b>", "Line 2, “<b>”: A name can hold"),
        ("Ada\nModerator", "Line 2, “Moderator”: That name could be taken"),
        (" \n", "Enter at least one name."),
    ],
)
def test_a_list_with_a_mistake_adds_nobody(names, complaint):
    event = Event()
    assert complaint in text(event.do("names", 400, names=names))
    assert not event.row.entrants.exists()


def test_the_field_has_a_limit(monkeypatch):
    monkeypatch.setattr(entrants, "MOST_ENTRANTS", 2)
    event = Event("Ada")
    event.do("names", names="Ben")
    event.do("bots", 409, level="easy", count=1)
    assert [event.join(name).status_code for name in ("Cleo", "Ben")] == [409, 302]


def test_somebody_who_was_removed_comes_back_only_if_there_is_room(monkeypatch):
    monkeypatch.setattr("games.tournaments.entrants.MOST_ENTRANTS", 2)
    event = Event("Ada", "Ben")
    address = f"entrants/{event.entrant('Ada').pk}"
    event.do(f"{address}/remove")
    assert event.join("Cleo").status_code == 302
    event.do(f"{address}/status", 409, status="playing")


def test_a_new_device_gets_the_place_but_not_the_identity():
    event = Event("Ada", "Ben")
    old = event.phones["Ada"]
    event.play(1)
    event.do("start", number=2)
    place = event.entrant("Ada").pk
    event.do(f"entrants/{place}/free")
    event.join("Ada")
    new = event.phones["Ada"]
    assert event.entrant("Ada").pk == place and who(new) != who(old)
    assert seat_of(event, "Ada", 2).user_id == who(new).pk
    assert Player.objects.get(user=who(old)).match == event.tables(1)[0].match
    assert old.post(f"{event.url}status/", {"status": "withdrawn"}).status_code == 403


def test_a_rename_reaches_the_tables_and_a_removal_lasts():
    event = Event("Rude", "Ben", "Cleo")
    event.play(1)
    event.do("start", number=2)
    address = f"entrants/{event.entrant('Rude').pk}"
    event.do(address, 409, name="ben")
    event.do(address, name="Ada")
    assert Player.objects.filter(name="Ada", user=who(event.phones["Rude"])).count() == 2
    event.do(f"{address}/remove")
    assert seat_of(event, "Ada", 2).user_id is None
    assert event.join("Eli", event.phones["Rude"]).status_code == 403
    assert event.say("Rude", "playing").status_code == 403
    event.do(f"{address}/status", status="playing")
    assert seat_of(event, "Ada", 2).user_id == who(event.phones["Rude"]).pk


def test_pause_and_a_notice_reach_every_table():
    event = Event("Ada", "Ben", "Cleo", "Dev", table_size=2)
    event.do("start", number=1)
    event.do("pause")
    assert [table.table.paused for table in event.tables(1)] == [True, True]
    event.do("resume")
    assert [table.table.paused for table in event.tables(1)] == [False, False]
    event.do("notice", notice="Pizza <now>")
    for address in (event.url, f"{event.url}parts/bar/"):
        assert b"Pizza &lt;now&gt;" in event.phones["Ada"].get(address).content


def test_a_correction_and_a_void_table_change_the_standings_and_are_logged():
    event = Event("Ada", "Ben")
    event.do("start", number=1)
    (table,) = event.tables(1)
    event.do(f"tables/{table.pk}", 409, heads_0=1, heads_1=2)
    event.play(1)
    seats = list(table.seats.all())
    for _twice in range(2):
        event.do(f"tables/{table.pk}", heads_0=200, heads_1=seats[1].heads)
    assert standings_of(event.row)[0].entrant == seats[1].entrant_id
    event.do(f"tables/{table.pk}", 400, heads_0=-1, heads_1=2)
    event.do(f"tables/{table.pk}/void")
    assert {each.rank for each in standings_of(event.row)} == {1}
    event.do(f"tables/{table.pk}/restore")
    log = list(Correction.objects.values_list("kind", "before", "after"))
    assert log == [("heads", seats[0].heads, 200), ("voided", None, None), ("restored", None, None)]


def test_voiding_the_last_table_in_play_ends_the_round():
    event = Event("Ada", "Ben")
    event.do("start", number=1)
    event.do(f"tables/{event.tables(1)[0].pk}/void")
    assert Round.objects.get().status == "over" and event.tables(1)[0].table.status == "closed"


def test_one_organiser_cannot_reach_into_another_tournament():
    event, other = Event("Ada", "Ben"), Event()
    event.do("start", number=1)
    other.do(f"entrants/{event.entrant('Ada').pk}/remove", 404)
    other.do(f"tables/{event.tables(1)[0].pk}/void", 404)
    other.do(f"entrants/{10**30}/remove", 404)


def test_the_private_link_gives_the_same_powers_until_it_is_replaced():
    event, second = Event("Ada", "Ben"), Client()
    link = f"{event.url}organise/{event.row.key}/"
    assert link in text(event.organiser.get(event.url))
    assert event.row.key not in text(event.phones["Ada"].get(event.url))
    second.get(link)
    assert second.post(f"{event.url}start/", {"number": 1}).status_code == 403
    second.post(link)
    assert second.post(f"{event.url}start/", {"number": 1}).status_code == 302
    event.do("new-link")
    assert [second.post(address).status_code for address in (link, f"{event.url}pause/")] == [
        403,
        403,
    ]


def test_the_home_page_lists_public_and_own_tournaments_and_finds_any_by_its_code():
    public, unlisted = Event(name="Open night", listed="on"), Event("Ada", name="Class 7b")
    home = text(Client().get("/"))
    assert public.url in home and unlisted.url not in home
    assert unlisted.url in text(unlisted.phones["Ada"].get("/"))
    for typed in (unlisted.code.lower(), f"https://example.org{unlisted.url}"):
        assert Client().post("/join/", {"code": typed}).url == unlisted.url


def test_forbidden_words_are_refused_everywhere():
    set_policy(forbidden_words="turnip")
    event = Event("Ada")
    assert Client().post("/tournaments/new/", {"name": "Turnip cup"}).status_code == 400
    assert event.join("Turnip").status_code == 400
    assert event.join("Turnip", event.organiser).status_code == 400
    event.do("names", 400, names="Turnip")
    event.do("notice", 400, notice="You turnip")
    event.do(f"entrants/{event.entrant('Ada').pk}", 400, name="Turnip")


def test_a_closed_site_shows_its_tournaments_to_members_only():
    event = Event(name="Open night", listed="on")
    set_policy(guests=False, signup="closed")
    assert Client().get(event.url).url.startswith("/accounts/login/")
    assert "Open night" not in text(Client().get("/"))
    assert event.join("Ada").status_code == 403
    assert event.join("Ada", client_of(person("Ada"))).status_code == 302


def test_a_socket_follows_a_tournament_only_with_its_key_and_sees_no_plan():
    event = Event("Ada", "Ben")
    event.do("plan", number=1)
    topic = TOPICS["event-tables"]

    def pushed(argument, client):
        subscription = Subscription(None, viewer_of(who(client)), argument)
        return topic.draw(subscription, *topic.stamps([subscription])).html

    key = topic_key(event.code)
    assert "Ben" in pushed(key, event.organiser)
    assert "Ben" not in pushed(key, event.phones["Ada"])
    for guess in (event.code, f"{event.code}.0", "\ud800", "\0"):
        assert pushed(guess, event.organiser) == ""


def test_wrong_codes_are_counted_but_never_shut_an_entrant_out():
    event = Event("Ada")
    for client, answer in ((event.phones["Ada"], 200), (client_of(person("Eve")), 429)):
        assert [client.get("/tournaments/222222/").status_code for _ in range(16)][-2:] == [
            404,
            429,
        ]
        assert client.get(event.url).status_code == answer


def test_a_barred_player_stays_out_and_the_organiser_is_not_told_why():
    event = Event("Ada")
    Sanction.objects.create(user=who(event.phones["Ada"]), kind="bar", reason="Cheating")
    assert "Cheating" in text(event.say("Ada", "playing"))
    refused = event.do(f"entrants/{event.entrant('Ada').pk}/status", 409, status="playing")
    assert "Cheating" not in text(refused)
