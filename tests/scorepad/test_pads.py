"""Keeping score through the pad's pages."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.board.regions import Viewer
from games.live.topics import Subscription
from games.models import Pad
from games.privacy.deletion import delete_user
from games.privacy.purge import purge
from games.scorepad import actions
from games.scorepad.limits import limits_of
from games.scorepad.topic import Pads
from tests.support.engine import legal_rules, random_match, seat_counts
from tests.support.people import PASSWORD, client_of, log_in, set_policy, text, who
from tests.support.tables import person

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    user = person("Ada")
    user.set_password(PASSWORD)
    user.save()
    return user


def start(client, *names, **rules):
    fields = {f"name{n}": name for n, name in enumerate(names, 1)}
    return client.post("/scorepad/", fields | rules)


class Keeper:
    def __init__(self, path=None, **rules):
        self.client = Client()
        self.path = (self.client.post(path) if path else self.begin(rules)).url

    def begin(self, rules):
        return start(self.client, "Ann", "Bo", "Cy", **rules)

    @property
    def pad(self):
        return Pad.objects.get(code=self.path.split("/")[2])

    def post(self, path, **fields):
        return self.client.post(f"{self.path}{path}/", fields, follow=True)

    def enter(self, number, *heads, **more):
        fields = {f"heads{n}": count for n, count in enumerate(heads, 1)}
        return self.post(f"deals/{number}", **fields, **more)


def test_a_game_ends_at_the_target_with_a_shared_win_and_undo_opens_it_again():
    keeper = Keeper()
    assert "Enter deal 2" in text(keeper.enter(1, 5, 0, 40))
    assert "Enter deal 3" in text(keeper.enter(2, 0, 4, 25))
    assert "Bo wins the game" in text(keeper.enter(3, 9, 9, 1))
    assert "Ann & Bo share the win" in text(keeper.enter(3, 9, 10, 1, seen="9-9-1"))
    assert keeper.enter(4, 9, 9, 9).status_code == 409
    assert "Ann 14, Bo 14, Cy 66" in text(keeper.client.get("/scorepad/")).replace(
        "<bdi>", ""
    ).replace("</bdi>", "")
    assert "Enter deal 3" in text(keeper.post("deals/3/undo", seen="9-10-1"))
    assert keeper.pad.totals == (5, 4, 65)


def test_a_fixed_number_of_deals_ignores_the_target():
    keeper = Keeper(deals=2, target=10)
    assert "Deal 2 of 2" in text(keeper.enter(1, 30, 1, 2))
    assert "Cy wins" in text(keeper.enter(2, 10, 9, 2))


def test_a_game_ends_early_and_its_players_get_one_next_game():
    first = Keeper(target=40)
    second = Keeper(first.pad.pencil_path)
    assert first.post("end").status_code == 400
    first.enter(1, 1, 9, 9)
    assert first.post("again").status_code == 409
    assert "Ann wins" in text(first.post("end"))
    assert "Enter deal 2" in text(first.post("resume"))
    first.post("end")
    assert all("Enter deal 1" in text(each.post("again")) for each in (first, second))
    sequel = Pad.objects.exclude(follows=None).get()
    assert (sequel.names, sequel.rules.target) == (["Ann", "Bo", "Cy"], 40)
    assert sequel.get_absolute_url() in Client().get(first.path).text


@pytest.mark.parametrize(
    ("heads", "question"),
    [
        ((98, 0, 0), "98 heads for Ann? Nobody can take more than 97"),
        ((40, 40, 18), "98 in all, but 3 players take at most 97"),
        ((1, 2, 10), "13 in all, but 3 players take at least 14"),
    ],
)
def test_an_impossible_deal_is_questioned_until_the_table_insists(heads, question):
    keeper = Keeper()
    assert question in text(keeper.enter(1, *heads))
    assert question in text(keeper.enter(1, *heads, insist="1-1-1"))
    assert keeper.pad.deals == []
    keeper.enter(1, *heads, insist="-".join(map(str, heads)))
    assert keeper.pad.deals == [list(heads)]


def test_a_deal_that_stops_at_once_may_be_small():
    keeper = Keeper()
    Pad.objects.update(options={"stop": "at-once", "target": 10})
    assert "at least 14" in text(keeper.enter(1, 9, 0, 0))
    assert "share the win" in text(keeper.enter(1, 10, 0, 0))


def test_no_deal_that_the_engine_plays_is_questioned():
    random = Random(6)
    for rules in legal_rules(deals=1, coop=None, stop="after-deal", hands="open", heads_55=7):
        seats = random.choice(seat_counts(rules))
        *_, (_move, state) = random_match(rules, seats, random)
        limits = limits_of(rules, seats)
        for heads in state.scores:
            assert max(heads) <= limits.most_for_one
            assert limits.least_in_all <= sum(heads) <= limits.most_in_all


@pytest.mark.parametrize("typed", ["", "-1", "1000", "1.5", "x", "\0"])
def test_what_is_no_number_of_heads_is_refused(typed):
    keeper = Keeper()
    assert "Enter a number from 0 to 999." in text(keeper.enter(1, 9, typed, 9))
    assert keeper.pad.deals == []


def test_two_pencils_neither_double_nor_lose_a_deal():
    first = Keeper()
    second = Keeper(first.pad.pencil_path)
    first.enter(1, 5, 6, 7)
    assert "Enter deal 2" in text(second.enter(1, 5, 6, 7))
    assert "Deal 1 has the very same numbers" in text(second.enter(2, 5, 6, 7))
    asked = text(second.enter(1, 5, 6, 8))
    assert "entered this deal: Ann 5, Bo 6, Cy 7" in asked and 'value="5-6-7"' in asked
    assert first.pad.deals == [[5, 6, 7]]
    second.enter(2, 9, 9, 9)
    assert first.post("deals/1/undo", seen="5-6-7").status_code == 409
    assert first.post("deals/2/undo", seen="9-9-8").status_code == 409
    for each in (first, second):
        each.post("deals/2/undo", seen="9-9-9")
    assert first.pad.deals == [[5, 6, 7]]


@pytest.mark.django_db(transaction=True)
def test_of_writers_at_the_same_moment_one_gets_the_deal():
    pad = actions.open_pad(["Ann", "Bo"], rules={})

    def write(count):
        try:
            actions.write_deal(pad.pk, 1, [count, 9], seen=[])
            return [count, 9]
        except actions.Overtaken:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        written = list(filter(None, pool.map(write, range(8))))
    pad.refresh_from_db()
    assert (pad.deals, pad.version) == (written, 1)


def test_a_follower_gets_no_pencil():
    pad = Keeper().pad
    page = Client().get(pad.get_absolute_url()).text
    assert "following this game" in page and pad.key not in page
    assert Client().post(pad.pencil_path.replace(pad.key, pad.code)).status_code == 404
    assert Client().get(pad.pencil_path).status_code == 200
    assert pad.keepers.count() == 1


@pytest.mark.parametrize(
    ("names", "complaint"),
    [
        (["Ann", " "], "at least two names"),
        (["Ann", "ann"], "Two players have this name"),
        (["Ann", "Big Oaf"], "not allowed on this site"),
        (["Ann", "<b>"], "A name can hold"),
    ],
)
def test_bad_names_make_no_pad_and_no_guest(client, names, complaint):
    set_policy(forbidden_words="oaf")
    assert complaint in text(start(client, *names))
    assert not Pad.objects.exists() and not User.objects.exists()


def test_too_many_pads(client, settings):
    settings.THROTTLE_SCALE = 0.1
    assert [start(client, "Ann", "Bo").status_code for _ in range(3)] == [302, 302, 429]


def test_without_guests_only_members_write_and_on_a_closed_site_only_they_read(ada):
    keeper = Keeper()
    set_policy(guests=False)
    assert Client().get("/scorepad/").url.startswith("/accounts/login/")
    assert keeper.enter(1, 9, 9, 9).status_code == 403
    assert start(client_of(ada), "Ann", "Bo").status_code == 302
    assert Client().get(keeper.path).status_code == 200
    set_policy(signup="closed")
    assert Client().get(keeper.path).url.startswith("/accounts/login/")
    viewers = [Viewer("en"), Viewer("en", user_id=ada.pk)]
    followers = [Subscription(None, viewer, keeper.pad.code) for viewer in viewers]
    assert ["Ann" in frame for _, frame in Pads()._changes(followers)] == [False, True]


def test_followers_share_a_drawing_and_only_a_keeper_gets_buttons(django_assert_num_queries):
    keeper, topic = Keeper(), Pads()
    code, own = keeper.pad.code, Viewer("en", user_id=who(keeper.client).pk)
    followers = [Subscription(None, viewer, code) for viewer in [own, *[Viewer("en")] * 20]]
    followers.append(Subscription(None, own, "\0\ud800"))
    with django_assert_num_queries(5):
        frames = [frame for _, frame in topic._changes(followers)]
    assert ["Enter deal 1" in frame for frame in frames] == [True] + [False] * 21
    assert topic._changes(followers) == []


def test_a_pad_follows_a_log_in_and_goes_with_its_last_keeper(ada):
    first = Keeper()
    second = Keeper(first.pad.pencil_path)
    log_in(first.client, "Ada")
    assert "Enter deal 2" in text(first.enter(1, 9, 9, 9))
    second.post("remove")
    assert list(first.pad.keepers.all()) == [ada]
    delete_user(ada)
    assert not Pad.objects.exists()


def test_an_events_pad_reports_each_change_until_it_is_closed():
    pad = actions.open_pad(["Ann", "Bo"], rules={"deals": 1, "practice_deal": True}, home="/cup/")
    keeper, heard = Keeper(pad.pencil_path), []

    def hear(pad, **_):
        heard.append((pad.is_over, pad.totals))

    actions.pad_changed.connect(hear)
    keeper.enter(1, 4, 9)
    keeper.post("deals/1/undo", seen="4-9")
    assert "Back to the tournament" in text(keeper.enter(1, 4, 8))
    actions.close_pad(pad.pk)
    assert keeper.enter(1, 4, 7, seen="4-8").status_code == 409
    assert keeper.post("again").status_code == 400
    actions.pad_changed.disconnect(hear)
    assert heard == [(True, (4, 9)), (False, (0, 0)), (True, (4, 8))]


@pytest.mark.parametrize(("days", "left"), [(179, ["", "/cup/"]), (181, [""]), (731, [])])
def test_the_purge_forgets_idle_pads(days, left):
    for home in ("", "/cup/"):
        actions.open_pad(["Ann", "Bo"], rules={}, home=home)
    Pad.objects.update(active_at=timezone.now() - timedelta(days=days))
    purge()
    assert sorted(Pad.objects.values_list("home", flat=True)) == left


def test_a_keeper_changes_the_names_but_not_their_number():
    keeper = Keeper()

    def rename(*names):
        fields = {f"name{n}": name for n, name in enumerate(names, 1)}
        return keeper.client.post(f"{keeper.path}names/", fields)

    assert "Two players have this name" in text(rename("Ann", "ANN", "Cy"))
    assert "required" in text(rename("Ann", "", "Cy"))
    assert keeper.pad.names == ["Ann", "Bo", "Cy"]
    assert rename("Anne", "Bo", "Cy", "Di").url == keeper.path
    assert keeper.pad.names == ["Anne", "Bo", "Cy"]
    Pad.objects.update(home="/tournaments/BCDFGH/")
    assert rename("Ann", "Bo", "Cy").status_code == 403
