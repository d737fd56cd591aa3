"""A tournament from its creation to its end."""

from collections import Counter
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from accounts.models import Block
from games.models import Match, Round, RoundSeat, Table, Tournament
from games.tournaments import planning, receivers, worker
from games.tournaments.results import standings_of
from tests.support.events import Event
from tests.support.people import text, who
from tests.support.tables import now, play_out, play_until

pytestmark = pytest.mark.django_db(transaction=True)
FOUR = ("Ada", "Ben", "Cleo", "Dev")


def test_the_defaults_are_enough_and_the_organiser_does_not_play():
    client = Client()
    page = client.post("/tournaments/new/", follow=True)
    tournament = Tournament.objects.get()
    assert page.redirect_chain == [(f"/tournaments/{tournament.code}/", 302)]
    assert (tournament.rules, tournament.clock, tournament.round_count) == ({"deals": 2}, 30, 3)
    assert not tournament.listed and not tournament.entrants.exists()
    assert "Start round 1" in text(page)
    assert "Start round" not in text(Client().get(tournament.get_absolute_url()))


def test_two_rounds_and_a_final_of_the_best():
    event = Event(*FOUR, table_size=2, round_count=2, has_final="on")
    event.do("start", number=1)
    for table in event.tables(1):
        for seat in table.seats.all():
            page = text(event.phones[seat.entrant.name].get(event.url))
            assert f'data-go="/t/{table.table.code}/"' in page
    event.do("start", 409, number=2)
    event.play(1)
    assert "data-go" not in text(event.phones["Ada"].get(event.url))
    event.play(2)
    assert not {frozenset(t) for t in event.seating(1)} & {frozenset(t) for t in event.seating(2)}
    best = {each.entrant for each in standings_of(event.row)[:2]}
    event.play(3)
    (final,) = event.tables(3)
    assert {seat.entrant_id for seat in final.seats.all()} == best
    assert [s.heads for s in final.seats.all()] == [p.heads for p in final.match.players.all()]
    assert "The tournament is over" in text(event.phones["Ada"].get(event.url))
    event.do("start", 409, number=4)
    assert event.join("Eli").status_code == 409


def test_start_pressed_again_does_nothing_even_after_that_round():
    event = Event(*FOUR)
    event.do("start", number=1)
    event.play(1)
    event.do("start", number=1)
    assert (Round.objects.count(), Table.objects.count()) == (1, 1)


def test_a_round_needs_two_players_and_room_on_the_site(settings):
    event = Event("Ada", table_size=2)
    assert "at least two players" in text(event.do("start", 409, number=1))
    event.do("bots", level="easy", count=3)
    settings.MAX_TABLES = 1
    event.do("start", 503, number=1)
    assert not Round.objects.exists() and not Table.objects.exists()


def test_the_organiser_sees_the_tables_first_and_swaps_two():
    event = Event(*FOUR, table_size=2)
    event.do("plan", number=1)
    (a, b), (c, d) = event.seating(1)
    assert "before the start" in text(event.organiser.get(event.url))
    assert "before the start" not in text(event.phones[a].get(event.url))
    event.do("swap", 400, entrant=[event.entrant(a).pk])
    event.do("swap", 400, entrant=[event.entrant(a).pk, 10**25])
    event.do("swap", entrant=[event.entrant(a).pk, event.entrant(d).pk])
    event.do("start", number=1)
    seated = [[seat.name for seat in now(t.table.code).table.seats] for t in event.tables(1)]
    assert seated == [[d, b], [c, a]]
    event.do("swap", 409, entrant=[event.entrant(a).pk, event.entrant(d).pk])


def test_somebody_who_comes_after_the_draw_gets_a_seat():
    event = Event(*FOUR)
    event.do("plan", number=1)
    event.join("Eli")
    assert "The players have changed" in text(event.organiser.get(event.url))
    event.do("start", number=1)
    assert sorted(event.seating(1)[0]) == [*FOUR, "Eli"]


def test_a_blocked_pair_is_kept_apart():
    event = Event(*FOUR, table_size=2)
    Block.objects.create(blocker=who(event.phones["Ada"]), blocked=who(event.phones["Ben"]))
    for _draw in range(8):
        event.do("plan", number=1)
        assert {"Ada", "Ben"} not in [set(table) for table in event.seating(1)]


def test_short_tables_go_round_while_people_withdraw_and_return():
    event = Event(*FOUR, "Eli", table_size=3, round_count=6, pairing="random")
    short = Counter()
    for number in range(1, 6):
        for name in event.phones:
            event.say(name, "withdrawn")
            event.say(name, "playing")
        with patch.object(planning, "pair", wraps=planning.pair) as pair:
            event.do("start", number=number)
        assert pair.call_args.kwargs["short"] == short
        assert pair.call_args.kwargs["met"].total() == 4 * (number - 1)
        short.update(event.entrant(name).pk for name in min(event.seating(number), key=len))
        event.do("end-round", number=number)
    assert len(short) == event.row.entrants.count() == 5


def test_when_all_but_one_withdraw_it_ends_with_standings():
    event = Event("Ada", "Ben", "Cleo")
    event.play(1)
    event.say("Ben", "withdrawn")
    assert event.row.status == "running"
    event.say("Cleo", "withdrawn")
    assert event.row.status == "over"
    assert len(standings_of(event.row)) == 3


def test_the_same_cards_stay_secret_until_the_round_is_over():
    event = Event(*FOUR, table_size=2, same_cards="on")
    event.do("start", number=1)
    first, second = event.tables(1)
    assert now(first.table.code).state.hands == now(second.table.code).state.hands
    play_out(first.table.code)
    assert Match.objects.filter(embargoed=True).count() == 2
    assert first.match.slug not in text(event.organiser.get(event.url))
    play_out(second.table.code)
    assert not Match.objects.filter(embargoed=True).exists()


def test_ending_a_round_counts_tables_as_they_stand_and_voids_those_without_play():
    event = Event(*FOUR, table_size=2)
    event.do("start", number=1)
    first, _second = event.tables(1)
    totals = play_until(first.table.code, lambda state: len(state.turns) == 8).view(None).totals
    event.do("end-round", number=1)
    assert tuple(seat.heads for seat in first.seats.all()) == totals
    assert [table.voided for table in event.tables(1)] == [False, True]
    event.do("start", number=2)
    event.do("end-round", number=1)
    assert Round.objects.get(number=2).status == "running"
    event.do("end")
    assert event.row.status == "over" and not Table.objects.filter(status="playing").exists()


def test_the_worker_ends_a_round_whose_process_died_after_the_last_result():
    event = Event("Ada", "Ben")
    event.do("start", number=1)
    assert worker.left_unsettled() == []
    with patch.object(receivers, "settle"):
        event.play(1)
    assert not RoundSeat.objects.filter(heads=None).exists()
    assert worker.left_unsettled() == [event.code]
    worker.settle(event.code)
    assert Round.objects.get().status == "over"


def test_a_database_that_fails_after_the_last_result_is_logged_without_its_words(caplog):
    event = Event("Ada", "Ben")
    event.do("start", number=1)
    with patch.object(receivers, "settle", side_effect=OperationalError("a row")):
        event.play(1)
    assert caplog.messages == ["The database failed during the end of a round: OperationalError"]
    assert worker.left_unsettled() == [event.code]


def test_a_timed_tournament_waits_for_two_and_then_runs_by_itself():
    when = (timezone.now() + timedelta(days=2)).replace(hour=12, minute=0, second=0, microsecond=0)
    event = Event("Ada", starts_at=f"{when:%Y-%m-%d}T17:30", zone="Asia/Calcutta")
    assert event.row.starts_at == when and worker.due_to_start() == []

    def work_at(moment):
        with patch.object(timezone, "now", return_value=moment):
            for code in worker.due_to_start():
                worker.start_if_due(code)
        return Round.objects.count()

    assert work_at(when) == 0
    event.join("Ben")
    assert work_at(when + timedelta(minutes=1)) == 1
    event.play(1)
    assert work_at(timezone.now()) == 1
    event.do("pause")
    assert work_at(timezone.now() + timedelta(minutes=2)) == 1
    event.do("resume")
    assert work_at(timezone.now() + timedelta(minutes=2)) == 2


def test_a_class_has_no_chat_or_spectators_and_practises_first():
    event = Event("Ada", "Ben", kind="class")
    event.play(1)
    event.do("start", number=2)
    (first,), (second,) = event.tables(1), event.tables(2)
    assert (first.table.chat, first.table.spectators) == ("off", False)
    assert (first.match.rules, second.match.rules) == (
        {"deals": 1, "practice_deal": True},
        {"deals": 1},
    )
    seat = first.seats.get(entrant__name="Ben")
    review = f"/matches/{first.match.slug}/review/?seat={seat.position + 1}"
    assert review in text(event.organiser.get(f"{event.url}entrants/{seat.entrant_id}/"))
    assert event.organiser.get(review).status_code == 200


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"game": "draft", "table_size": 7}, "at most 6 at a table"),
        ({"starts_at": "2020-01-01T10:00"}, "within the next twelve months"),
        ({"starts_at": "2020-01-01T10:00", "zone": "Nowhere"}, "within the next twelve months"),
        ({"round_count": 0}, "greater than or equal to 1"),
        ({"name": "x" * 61}, "at most 60 characters"),
    ],
)
def test_a_tournament_that_cannot_be_is_refused_with_the_cause(fields, complaint):
    response = Client().post("/tournaments/new/", fields)
    assert response.status_code == 400 and complaint in text(response)
    assert not Tournament.objects.exists()
