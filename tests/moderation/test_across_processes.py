"""What a moderator decides on one process holds on another."""

import httpx
from redis import Redis

from tests.moderation.steps import page_of
from tests.support import tables
from tests.support.server import Server, shared_with_test, wait_until
from tests.support.sockets import TableSocket


def browser_of(user, server):
    token = "a" * 32
    cookies = dict([tables.session_cookie(user)], csrftoken=token)
    headers = {"X-CSRFToken": token}
    return httpx.Client(base_url=server.url, cookies=cookies, headers=headers, timeout=60)


def test_a_ban_closes_a_socket_on_another_process(tmp_path, transactional_db, admin_user, redis):
    ada, ben = tables.people(2)
    code = tables.match(ada, ben)
    before = tables.now(code)
    settings = shared_with_test() | {"REDIS_URL": redis.url}
    with (
        Server(tmp_path, **settings) as first,
        Server(tmp_path, **settings) as second,
        Redis.from_url(redis.url) as direct,
        browser_of(admin_user, first) as moderator,
        browser_of(ada, second) as banned,
        TableSocket(second, code, ada) as hers,
        TableSocket(second, code, ben) as his,
    ):
        for socket in (hers, his):
            socket.reach(before.table.version)
        wait_until(lambda: direct.pubsub_numsub("nimmt__group__site")[0][1] == 2)
        ban = {"action": "ban", "reason": "Rude", "length": "day"}
        assert moderator.post(page_of(ada), data=ban).status_code == 302

        assert hers.answer() == {"type": "reload"}
        with TableSocket(second, code, ada) as again:
            assert "banned" in again.answer()["message"]
        pick = {"decision": str(before.decision), "move": "pick", "card": before.state.hands[0][0]}
        assert banned.post(f"/t/{code}/move/", data=pick).status_code == 409  # A bot has her seat.
        assert banned.post(f"/t/{code}/chat/", data={"text": "Hello"}).status_code == 403
        assert his.move(before.decision, card=before.state.hands[1][0])["type"] == "stored"
