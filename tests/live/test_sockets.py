"""A real server, real sockets."""

import asyncio
from contextlib import ExitStack, suppress

import httpx
import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from accounts.models import Sanction, User
from games.consumers import MESSAGES_IN_WINDOW
from games.engine import Pick
from games.live.logins import Login, ended_logins
from games.models import LoggedMove
from games.tables.chat import say
from games.tables.starting import start_match
from tests.support import tables
from tests.support.players import Site
from tests.support.server import Server, free_port, shared_with_test, wait_until
from tests.support.sockets import TableSocket
from tests.support.tables import make, now, people

HANDS = [[3, 11, 31], [12, 32, 52]]


def test_ten_lock_in_at_once_turn_after_turn(site):
    users = people(10)
    code = tables.match(*users)
    with ExitStack() as stack:
        sockets = [stack.enter_context(TableSocket(site, code, user)) for user in users]
        while (snapshot := now(code)).state.phase != "over":
            state, decision = snapshot.state, str(snapshot.decision)
            for seat in state.awaited:
                move = "pick" if state.phase == "card" else "take-row"
                card = max(state.hands[seat], default=0)
                sockets[seat].send(type="move", decision=decision, move=move, card=card, row=1)
            assert {sockets[seat].answer()["type"] for seat in state.awaited} == {"stored"}
        for socket in sockets:
            socket.reach(snapshot.table.version)
            assert 'id="results"' in "".join(socket.frames)
    assert len(snapshot.state.turns) == 10
    assert LoggedMove.objects.filter(kind="pick").count() == 100


def test_two_tabs_share_one_seat(site):
    ada, ben = people(2)
    code = tables.match(ada, ben, hands=HANDS)
    decision = now(code).decision
    with TableSocket(site, code, ada) as one, TableSocket(site, code, ada) as other:
        assert one.move(decision, card=11, ref=7) == {"type": "stored", "ref": 7}
        assert other.move(decision, "take-back")["type"] == "stored"
        assert other.move(decision, card=31)["type"] == "stored"
    assert now(code).state.picks == (Pick(0, 31),)


def test_a_malformed_message_names_its_cause_and_the_socket_lives_on(site):
    ada, ben = people(2)
    code = tables.match(ada, ben, hands=HANDS)
    move = f'"type": "move", "decision": "{now(code).decision}"'
    with TableSocket(site, code, ada) as socket:
        for text, cause in [
            (b"\xff", "must be text"),
            ("", "JSON object"),
            ("[1]", "JSON object"),
            ("[" * 3000, "JSON object"),
            ('{"type": []}', "no such kind"),
            ('{"type": "move"}', "name the decision"),
            (f'{{{move}, "move": {{}}}}', "no such move"),
            (f'{{{move}, "move": "pick", "card": true}}', "Choose a card"),
            (f'{{{move}, "move": "pick", "card": 1e400}}', "Choose a card"),
            (f'{{{move}, "move": "pick", "card": 12}}', "not in your hand"),
            (f'{{{move}, "move": "special", "special": []}}', "no such special"),
        ]:
            socket.connection.send(text)
            assert cause in socket.answer()["message"]
        socket.send(type="ping")
        assert socket.answer()["type"] == "pong"
    assert now(code).table.match.step == 1


def test_a_spectator_watches_but_cannot_move(site):
    code = tables.match(*people(2), hands=HANDS)
    with TableSocket(site, code) as socket:
        assert "no seat" in socket.move(now(code).decision, card=11)["message"]


def test_without_spectators_an_onlooker_is_sent_away_when_the_match_starts(site):
    ada, ben = people(2)
    code = tables.lobby(ada, ben, spectators=False)
    with TableSocket(site, code) as socket:
        socket.reach(0)
        start_match(code, ada.pk)
        assert socket.answer() == {"type": "reload"}
    with TableSocket(site, code) as socket:
        assert "no spectators" in socket.answer()["message"]
        with pytest.raises(ConnectionClosed, match="4403"):
            socket.answer()
        assert socket.frames == []


def test_a_change_whose_message_was_lost_arrives_all_the_same(site):
    ada, ben = people(2)
    code = tables.match(ada, ben, hands=HANDS)
    with TableSocket(site, code, ada) as socket:
        socket.reach(0)
        # Made in this process, whose in-memory layer the server cannot hear.
        version = make(code, Pick(1, 12)).table.version
        socket.reach(version)
        assert socket.version >= version


def test_the_server_moves_bots_and_enforces_the_clock(site):
    code = tables.match(*people(1), "easy", "medium", clock=15)
    wait_until(lambda: now(code).state.awaited == (0,), "the bots")
    tables.set_deadline(code, timezone.now())
    wait_until(lambda: now(code).state.turns, "the time-out")
    assert now(code).table.seats[0].timeouts >= 1


def test_a_broken_match_holds_up_no_other(transactional_db, tmp_path):
    (ada,) = people(1)
    broken, sound = (tables.match(ada, "easy") for _ in range(2))
    tables.Match.objects.filter(table__code=broken).update(state="{}")
    with Server(tmp_path, **shared_with_test()) as server:
        wait_until(lambda: now(sound).state.awaited == (0,), "the bot")
        wait_until(lambda: f"bots at {broken}" in server.log, "the failure to be logged")


def test_a_socket_that_floods_is_closed(transactional_db, tmp_path):
    code = tables.lobby(*people(1))
    with Server(tmp_path, **shared_with_test()) as server, TableSocket(server, code) as socket:
        with suppress(ConnectionClosed):
            for _ in range(3 * MESSAGES_IN_WINDOW):
                socket.send(type="ping")
        while (answer := socket.answer())["type"] == "pong":
            pass
        assert "too many messages" in answer["message"]
        with pytest.raises(ConnectionClosed, match="4429"):
            socket.answer()


def test_a_block_hides_the_chat_without_a_reload(site):
    ada, ben = people(2)
    code = tables.match(ada, ben)
    say(code, ben, text="Boo")

    async def block_ben():
        async with Site(site.url) as players:
            player = players.player("Ada")
            player.cookies.update([cookie])
            await player.post(reverse("accounts:block", args=[ben.pk]))

    cookie = tables.session_cookie(ada)
    with TableSocket(site, code, ada) as socket:
        assert "Boo" in socket.reach(0)
        asyncio.run(block_ben())
        while 'id="chat"' not in (frame := socket.connection.recv(30)):
            assert not frame.startswith("{"), frame
        assert "Boo" not in frame


def test_the_check_of_open_sockets_finds_every_ended_login(db):
    users = people(6)
    logins = [Login(user.pk, tables.session_cookie(user)[1], user.password) for user in users]
    Session.objects.filter(pk=logins[1].session_key).delete()
    User.objects.filter(pk=users[2].pk).update(password="another")
    User.objects.filter(pk=users[3].pk).update(is_active=False)
    Sanction.objects.create(user=users[4], kind=Sanction.Kind.BAN)
    Sanction.objects.create(user=users[0], kind=Sanction.Kind.MUTE)
    users[5].delete()
    assert ended_logins(logins) == set(logins[1:])


def test_metrics_count_moves_sockets_and_reveals(transactional_db, tmp_path):
    ada, ben = people(2)
    code, port = tables.match(ada, ben, hands=HANDS), free_port()
    decision = now(code).decision
    make(code, Pick(1, 12))
    with (
        Server(tmp_path, NIMMT_METRICS_PORT=port, **shared_with_test()) as server,
        TableSocket(server, code, ada) as socket,
    ):
        socket.move(decision, card=11)
        socket.send(type="ping")
        socket.answer()
        lines = httpx.get(f"http://127.0.0.1:{port}/", trust_env=False).text.splitlines()
    assert {
        'nimmt_moves_total{source="person"} 1.0',
        "nimmt_reveal_seconds_count 1.0",
        "nimmt_sockets 1.0",
        "nimmt_watched_tables 1.0",
        "nimmt_bot_queue 0.0",
    } <= set(lines)
