"""Bans, deletions, log-ins, moderators and the purge, in the middle of a tournament."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import AuditEntry, User
from games.models import Entrant, Player, Report, Round, Seat, Tournament
from games.moderation.actions import Case, act, lift
from games.moderation.tournaments import reset_words
from games.privacy.deletion import delete_user
from games.privacy.purge import purge
from games.tables.names import seat_names
from games.tournaments import entrants, rounds, running, worker
from games.tournaments.results import standings_of
from tests.support.events import Event
from tests.support.people import client_of, log_in, sign_up, text, who
from tests.support.tables import now, person, play_out


class Cup:
    """Two rounds at one table, the first under way. A guest plays as Gil G."""

    def __init__(self, *others, **options):
        self.organiser, self.guest = person("Olga"), person("Gil", guest=True)
        fields = {"name": "Spring Cup", "rules": {"deals": 1}, "round_count": 2} | options
        self.code = running.create(Tournament(**fields), self.organiser).code
        self.place = entrants.join(self.code, self.guest, "Gil G.")
        for user in (person("Ben"), person("Cleo"), *others):
            entrants.join(self.code, user, user.name)
        rounds.start_round(self.code, 1)

    @property
    def row(self):
        return Tournament.objects.get(code=self.code)

    @property
    def table(self):
        return self.row.rounds.last().tables.get().table.code

    def finish_round(self):
        ended = play_out(self.table)
        rounds.settle(self.code)
        return ended

    def finish(self):
        """Returns who sat at the last table."""
        self.finish_round()
        rounds.start_round(self.code, 2)
        self.finish_round()
        assert self.row.status == "over"
        return sorted(seat_names(now(self.table).table))


def names_stored():
    return {
        name for m in (Entrant, Seat, Player) for name in m.objects.values_list("name", flat=True)
    }


@pytest.mark.parametrize("sanction", ["ban", "bar"])
def test_a_banned_entrant_is_withdrawn_and_the_others_play_on(moderator, sanction):
    cup = Cup()
    act(moderator, sanction, Case(cup.guest), "Rude")
    assert cup.finish() == ["Ben", "Cleo"]
    assert len(standings_of(cup.row)) == 3


def test_a_deleted_account_takes_its_names_along_and_leaves_its_results():
    cup = Cup()
    client_of(cup.guest).post("/accounts/delete/")
    assert "Gil G." not in names_stored()
    assert "Deleted player" in seat_names(now(cup.table).table)
    assert cup.finish() == ["Ben", "Cleo"]
    assert cup.place.seats.get().heads is not None


@pytest.mark.parametrize("deleted", ["old", "new"])
def test_a_name_goes_from_the_matches_of_either_device(deleted):
    cup, phone = Cup(), person("Phone", guest=True)
    ended = cup.finish_round()
    entrants.free_place(cup.code, cup.place.pk)
    entrants.join(cup.code, phone, "Gil G.")
    delete_user(cup.guest if deleted == "old" else phone)
    assert not ended.players.filter(name="Gil G.")
    assert ("Gil G." in names_stored()) == (deleted == "old")


def test_a_guest_who_signs_up_plays_on_under_the_same_name():
    cup = Cup()
    sign_up(client_of(cup.guest), "Gilbert")
    assert not User.objects.get(name="Gilbert").is_guest
    assert cup.finish() == ["Ben", "Cleo", "Gil G."]


def test_a_guest_who_logs_in_keeps_the_place_and_the_seat(ada):
    cup = Cup()
    log_in(client_of(cup.guest), "Ada")
    seat = now(cup.table).table.seat_of(ada.pk)
    assert (seat.name, seat.covered) == ("Gil G.", False)
    assert cup.finish() == ["Ben", "Cleo", "Gil G."]
    assert ada.played.count() == 2


@pytest.mark.parametrize("table_size", [2, 4])
def test_a_guest_who_logs_in_to_another_entrant_holds_one_hand(ada, table_size):
    cup = Cup(ada, table_size=table_size, same_cards=True)
    log_in(client_of(cup.guest), "Ada")
    assert [seat.name for seat in ada.seats.all()] == ["Ada"]
    assert Seat.objects.get(name="Gil G.").covered
    assert Entrant.objects.get(pk=cup.place.pk).status == "withdrawn"


def test_a_guest_who_is_playing_keeps_the_place_if_the_accounts_own_is_unused(ada):
    cup = Cup()
    entrants.join(cup.code, ada, "Ada")
    log_in(client_of(cup.guest), "Ada")
    assert not now(cup.table).table.seat_of(ada.pk).covered
    assert cup.finish() == ["Ben", "Cleo", "Gil G."]
    assert len(standings_of(cup.row)) == 3


def test_a_second_place_that_was_only_drawn_leaves_no_trace(ada):
    event = Event("Gil", "Ben")
    event.join("Ada", client_of(ada))
    event.do("plan", number=1)
    log_in(event.phones["Gil"], "Ada")
    event.do("start", number=1)
    assert sorted(event.seating(1)[0]) == sorted(map(str, event.row.entrants.all()))
    assert sorted(event.seating(1)[0]) == ["Ada", "Ben"]


@pytest.mark.parametrize("ending", ["ban", "deletion"])
def test_nobody_is_drawn_to_a_tournament_that_nobody_can_start(moderator, ending):
    event = Event("Ben", listed="on", name="Spring Cup")
    if ending == "ban":
        act(moderator, "ban", Case(who(event.organiser)), "Spam")
    else:
        delete_user(who(event.organiser))
    assert "Spring Cup" not in text(Client().get("/"))
    page = text(event.phones["Ben"].get(event.url))
    assert ("has no organiser" in page) == (ending == "deletion")


def test_without_its_only_organiser_it_runs_by_itself():
    cup = Cup(listed=True, notice="Pizza at eight")
    running.set_paused(cup.code, True)
    delete_user(cup.organiser)
    assert (cup.row.notice, cup.row.listed, now(cup.table).table.paused) == ("", False, False)
    assert now(cup.table).table.deadline
    cup.finish_round()
    Tournament.objects.update(next_round_at=cup.row.next_round_at - rounds.BREAK)
    worker.start_if_due(cup.code)
    assert Round.objects.get(number=2).status == "running"
    assert now(cup.table).table.options.clock == 60


def test_one_that_starts_by_itself_gets_a_clock_when_its_organiser_goes():
    event = Event("Ada", "Ben", clock=0, starts_at=timezone.now() + timedelta(days=2))
    delete_user(who(event.organiser))
    assert event.row.clock == 60


def test_a_name_that_was_reset_stays_away_and_a_new_one_outlasts_the_lifting(moderator):
    event = Event(name="Oafs")
    entry = reset_words(moderator, event.code, "Rude")
    assert "has reset that name" in text(event.do("options", answer=400, name="OAFS"))
    event.do("options", name="Spring Cup")
    lift(moderator, entry.pk, "A mistake")
    assert event.row.name == "Spring Cup"


def test_a_reported_name_includes_the_one_given_here_and_a_reset_replaces_it(moderator):
    cup = Cup()
    client_of(User.objects.get(name="Ben")).post(
        f"/reports/player/{cup.guest.pk}/", {"kind": "name"}
    )
    report = Report.objects.get()
    assert report.excerpt == "Gil · Gil G."
    act(moderator, "name_reset", Case.of(report), "Rude")
    assert "Gil G." not in names_stored()
    assert f"Renamed player {cup.guest.pk}" in seat_names(now(cup.table).table)


def test_a_moderator_resets_and_closes_a_reported_tournament(moderator, desk):
    cup = Cup(listed=True, notice="<b>Oafs</b>", same_cards=True)
    reporter, page = client_of(cup.guest), f"/reports/tournament/{cup.code}/"
    assert "&lt;b&gt;Oafs" in reporter.get(page).text
    reporter.post(page, {"comment": "Rude"})
    for own in (reporter.get("/reports/"), reporter.post("/accounts/export/")):
        assert "Spring Cup" in own.text and "Olga" not in own.text
    report = f"/admin/games/report/{Report.objects.get(accused=cup.organiser).pk}/change/"
    event = f"/admin/games/tournament/{cup.row.pk}/change/"
    for seen in map(desk.get, (report, event)):
        assert "&lt;b&gt;Oafs" in seen.text and cup.row.key not in seen.text

    desk.post(report, {"action": "reset_tournament", "usual": "name", "length": "day"})
    assert (cup.row.name, cup.row.notice, Report.objects.get().status) == (cup.code, "", "upheld")
    lift(moderator, AuditEntry.objects.get().pk, "A mistake")
    assert (cup.row.name, cup.row.notice) == ("Spring Cup", "<b>Oafs</b>")

    desk.post(event, {"action": "close_tournament", "usual": "spam"})
    assert (cup.row.status, cup.row.listed) == ("over", False)
    assert now(cup.table).table.status == "closed"


def test_it_shows_in_an_entrants_history_and_export_but_not_to_a_stranger():
    cup = Cup()
    ended, client = cup.finish_round(), client_of(cup.guest)
    for page in ("/matches/", ended.get_absolute_url()):
        assert f'/tournaments/{cup.code}/">Spring Cup · Round 1' in text(client.get(page))
    assert cup.code not in client_of(person("Sam")).get(ended.get_absolute_url()).text
    player = ended.players.get(user=cup.guest)
    assert f"<b>{player.place}</b> <small>of 3" in text(client.get("/matches/tournaments/"))
    [entry] = client.post("/accounts/export/").json()["tournaments"]["entered"]
    assert entry["your_name"] == "Gil G."
    assert entry["results"] == [{"round": 1, "heads": player.heads}]


def test_the_purge_ends_a_forgotten_tournament_and_forgets_its_unclaimed_names():
    cup = Cup()
    entrants.free_place(cup.code, cup.place.pk)
    long_ago = timezone.now() - timedelta(days=181)
    Tournament.objects.create(name="Never started")
    Tournament.objects.create(name="To come", starts_at=timezone.now() + timedelta(days=1))
    purge()
    assert "Gil G." in names_stored() and Tournament.objects.count() == 3
    Tournament.objects.update(active_at=long_ago)
    purge()
    assert names_stored() == {"", "Ben", "Cleo"}
    left = Tournament.objects.values_list("name", "status")
    assert dict(left) == {"Spring Cup": "over", "To come": "open"}
