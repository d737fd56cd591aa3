"""Following and inviting, through the site's addresses."""

from datetime import timedelta

import pytest
from django.db.models import F

from accounts import sanctions
from accounts.blocks import block, unblock
from accounts.models import User
from games.board.regions import Viewer
from games.friends import following
from games.friends.lists import Friends
from games.live.topics import Subscription
from games.models import Follow, Notice, Player, Table
from games.notifications.here import Here, record
from games.notifications.notices import open_notices
from games.personal.table_notices import find
from games.tables import hosting, seating, starting
from tests.support.people import PASSWORD, client_of, log_in, set_policy, text
from tests.support.tables import call_off, lobby, match, now, people, person, play_out

pytestmark = pytest.mark.django_db

STRIP = "Ada invites you to play"


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def befriend(one, other):
    Follow.objects.bulk_create(
        [Follow(follower=one, followed=other), Follow(follower=other, followed=one)]
    )


def play(*sitters, **options):
    hands = [[11 + 20 * seat] for seat in range(len(sitters))]
    return play_out(match(*sitters, hands=hands, **options))


def invite(sender, other):
    return client_of(sender).post("/friends/table/", {"player": other.pk})


def answer(user, verb):
    return client_of(user).post(f"/invitations/{user.notices.latest('pk').pk}/{verb}/")


def page(user, path="/friends/"):
    return text(client_of(user).get(path))


def choose(user, inviters="played", **more):
    client_of(user).post("/friends/settings/", {"inviters": inviters, **more})


def test_only_someone_who_follows_back_is_seen_here_and_only_if_they_like():
    ada, ben = people(2)
    record("one", Here({ada.pk: frozenset(), ben.pk: frozenset()}))
    assert f"/players/{ben.pk}/follow/" in page(ada, f"/players/{ben.pk}/")
    for _twice in range(2):
        client_of(ada).post(f"/players/{ben.pk}/follow/")
    assert "Not following you back yet" in page(ada)
    assert "They follow you" in page(ben)
    assert "Here now" not in page(ada) + page(ben)
    assert not Notice.objects.exists()

    client_of(ben).post(f"/players/{ada.pk}/follow/")
    assert "Here now" in page(ada)
    choose(ben, appears_offline="on")
    assert ("Here now" in page(ada), "Here now" in page(ben)) == (False, True)
    assert invite(ada, ben).status_code == 302
    client_of(ben).post(f"/players/{ada.pk}/unfollow/")
    assert "Here now" not in page(ben)


def test_an_id_does_not_give_a_guest_away():
    ada, gil = person("Ada"), person("Gil Grey", guest=True)
    client = client_of(ada, headers={"HX-Request": "true"})
    assert client.post(f"/players/{gil.pk}/follow/").status_code == 404
    assert gil.name not in text(client.post(f"/players/{gil.pk}/unfollow/"))
    assert gil.name not in text(invite(ada, gil))
    assert f"/players/{gil.pk}/follow/" in page(ada, play(ada, gil).get_absolute_url())
    assert "Following" in text(client.post(f"/players/{gil.pk}/follow/"))
    assert "stay with this browser" in page(gil)


def test_following_has_bounds(monkeypatch):
    monkeypatch.setattr(following, "MOST_FOLLOWED", 1)
    ada, ben, cleo = people(3)
    answers = [client_of(ada).post(f"/players/{each.pk}/follow/") for each in (ada, ben, cleo)]
    assert [each.status_code for each in answers] == [400, 302, 409]


def test_one_tap_opens_a_table_and_another_seats_the_friend():
    ada, ben = people(2)
    befriend(ada, ben)
    path, table = invite(ada, ben).url, Table.objects.get()
    assert (path, table.listed) == (table.get_absolute_url(), False)
    assert STRIP in page(ben, "/rules/")
    assert STRIP not in page(ben, path)
    assert "Invited" in page(ada, f"{path}friends/")
    assert answer(ben, "accept").url == path
    assert now(table.code).table.seat_of(ben.pk)
    assert STRIP not in page(ben, "/rules/")


def test_last_times_table_is_invited_to_the_same_game():
    ada, ben, cleo, dev = people(4)
    last = play(ada, ben, cleo, "easy", rules={"deals": 1, "ends": "both"}, clock=60, listed=True)
    play(ada, "easy")
    choose(cleo, "friends")
    assert f'value="{last.slug}"' in page(ada)
    assert client_of(dev).post("/friends/table/", {"match": last.slug}).status_code == 400
    client_of(ada).post("/friends/table/", {"match": last.slug})
    table = Notice.objects.get(user=ben).table
    assert (table.rules, table.size, table.clock, table.listed) == (last.rules, 4, 60, False)
    assert Notice.objects.count() == 1


@pytest.mark.parametrize(
    ("inviters", "allowed"),
    [("played", {"Ada", "Ben"}), ("friends", {"Ada"}), ("nobody", set())],
)
def test_a_player_chooses_who_may_invite_them(inviters, allowed):
    ada, ben, cleo, dev, eli = people(5)
    befriend(ada, eli)
    play(cleo, eli)
    Player.objects.update(ended_at=F("ended_at") - timedelta(days=31))
    play(ben, eli)
    following.follow(dev, eli.pk)
    choose(eli, inviters)
    senders = {each.name for each in (ada, ben, cleo, dev) if invite(each, eli).status_code == 302}
    assert senders == allowed
    assert Table.objects.filter(status="lobby").count() == len(allowed)


@pytest.mark.parametrize("are_friends", [True, False])
@pytest.mark.parametrize("declines", [True, False])
def test_nobody_can_keep_asking(are_friends, declines):
    ada, ben = people(2)
    play(ada, ben)
    Player.objects.update(ended_at=F("ended_at") - timedelta(days=1))
    if are_friends:
        befriend(ada, ben)
    for _try in range(4):
        if invite(ada, ben).status_code == 302 and declines:
            answer(ben, "decline")
    assert ben.notices.count() == (1 if declines else 3)
    Notice.objects.update(created_at=F("created_at") - timedelta(minutes=61))
    assert (invite(ada, ben).status_code == 302) == are_friends
    play(ada, ben)
    assert invite(ada, ben).status_code == 302


def test_a_lobby_invites_once_and_only_those_who_could_sit():
    ada, ben, cleo, dev, eli = people(5)
    for one, other in ((ada, cleo), (ben, cleo), (ada, dev), (eli, cleo)):
        befriend(one, other)
    block(dev, ben)
    path = f"/t/{lobby(ada, ben, size=4)}/"
    answers = [
        client_of(sender).post(f"{path}invite/", {"player": other.pk}).status_code
        for sender, other in ((ada, cleo), (ben, cleo), (ada, dev), (eli, cleo))
    ]
    assert (answers, Notice.objects.count()) == ([302, 302, 403, 403], 1)
    assert "Cleo" not in page(eli, f"{path}friends/")
    answer(cleo, "decline")
    assert "Not now" in page(ben, f"{path}friends/")


@pytest.mark.parametrize(
    "ending",
    [
        lambda code, host: seating.add_bots(code, host, "easy", fill=True),
        starting.start_match,
        lambda code, host: hosting.set_locked(code, host, True),
        lambda code, host: call_off(code),
        seating.leave,
    ],
)
def test_an_invitation_ends_with_its_lobby(ending):
    ada, ben = people(2)
    befriend(ada, ben)
    code = lobby(ada, "easy", size=4)
    client_of(ada).post(f"/t/{code}/invite/", {"player": ben.pk})
    assert find({}).stale == []
    ending(code, ada.pk)
    assert find({}).stale == [ben.notices.get().pk]


@pytest.mark.parametrize(
    "lapse", [{"is_open": False}, {"expires_at": F("created_at")}], ids=["closed", "expired"]
)
def test_an_invitation_that_has_lapsed_can_be_sent_again_but_not_for_ever(lapse):
    ada, ben = people(2)
    befriend(ada, ben)
    path = f"/t/{lobby(ada, size=4)}/"
    for sent in (1, 2, 3):
        assert f'id="invite-{ben.pk}"' in page(ada, f"{path}friends/")
        for _twice in range(2):
            client_of(ada).post(f"{path}invite/", {"player": ben.pk})
        assert (Notice.objects.count(), open_notices().count()) == (sent, 1)
        assert "Invited" in page(ada, f"{path}friends/")
        Notice.objects.update(**lapse)
        assert "Invited" not in page(ada, f"{path}friends/")
    assert client_of(ada).post(f"{path}invite/", {"player": ben.pk}).status_code == 403


def test_a_block_ends_following_and_invitations_for_good(committed):
    ada, ben = people(2)
    befriend(ada, ben)
    play(ada, ben)
    invite(ada, ben)
    with committed():
        block(ben, ada)
    assert client_of(ada).post(f"/players/{ben.pk}/follow/").status_code == 403
    assert invite(ada, ben).status_code == 403
    assert "Ben" not in page(ada, "/friends/lists/")
    unblock(ben, ada)
    assert not Follow.objects.exists()
    assert not open_notices().exists()


@pytest.mark.parametrize("kind", ["mute", "bar", "ban"])
def test_a_sanction_ends_inviting(kind, committed):
    ada, ben = people(2)
    befriend(ada, ben)
    invite(ada, ben)
    with committed():
        sanctions.impose(User.objects.create_superuser("Root"), ada, kind, "Rude")
    assert not open_notices().exists()
    assert invite(ada, ben).status_code == 403
    assert ("Ada" in page(ben, "/friends/lists/")) == (kind == "mute")


def test_a_site_for_members_shows_a_guest_nobody():
    ada, gil = person("Ada"), person("Gil", guest=True)
    befriend(ada, gil)
    set_policy(guests=False, signup="closed")
    client = client_of(gil)
    for response in (client.get("/friends/"), client.get("/friends/lists/"), invite(gil, ada)):
        assert response.status_code == 403 or "/login/" in response.url
    assert not Table.objects.exists()


def test_a_guest_brings_friends_but_none_whom_the_account_has_blocked(committed):
    ada, gil = User.objects.create_user("Ada", password=PASSWORD), person("Gil", guest=True)
    ben, cleo = person("Ben"), person("Cleo")
    for other in (ada, ben, cleo):
        befriend(gil, other)
    block(cleo, ada)
    with committed():
        log_in(client_of(gil), "Ada")
    pairs = set(Follow.objects.values_list("follower__name", "followed__name"))
    assert pairs == {("Ada", "Ben"), ("Ben", "Ada")}


@pytest.mark.parametrize("given", ["Lucky Gecko", "Calm Fox 123"])
def test_a_guest_who_was_given_a_name_is_asked_for_their_own(given):
    ada, guest = person("Ada"), person(given, guest=True)
    befriend(ada, guest)
    path = invite(ada, guest).url
    assert answer(guest, "accept").url == path
    assert 'id="lobby-name"' in page(guest, path)
    assert f"stay {given}" in page(guest, "/tables/new/")
    assert client_of(guest).post(f"{path}join/", {"name": "Ada"}).status_code >= 400
    client_of(guest).post(f"{path}join/", {"name": " Gil "})
    assert [seat.name for seat in now(Table.objects.get().code).table.seats] == ["Ada", "Gil"]
    assert 'id="lobby-name"' not in page(guest, f"/t/{lobby(ada)}/")


def test_a_crowd_of_lists_costs_four_queries(django_assert_num_queries):
    users = people(6)
    for other in users[1:]:
        befriend(users[0], other)
    crowd = [
        Subscription(None, Viewer("en", user_id=user.pk), argument)
        for user in users
        for argument in ("", lobby(user))
    ]
    with django_assert_num_queries(4):
        Friends().stamps(crowd)
