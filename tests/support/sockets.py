"""One real socket to a table, for a test that goes step by step."""

import json

from websockets.sync.client import connect

from tests.support.tables import session_cookie

TIMEOUT = 30


class TableSocket:
    """`frames` keeps every frame that has come so far. Without a code, it is at no table."""

    def __init__(self, server, code, user=None, query="language=en"):
        headers = {"Cookie": "=".join(session_cookie(user))} if user else {}
        self.connection = connect(
            f"{server.socket_url}{f'/t/{code}' if code else ''}/socket/?{query}",
            origin=server.url,
            additional_headers=headers,
            proxy=None,
        )
        self.frames = []

    def __enter__(self):
        self.connection.__enter__()
        return self

    def __exit__(self, *_):
        self.connection.close()

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def answer(self):
        """The next message that is no frame."""
        while not (text := self.connection.recv(TIMEOUT)).startswith("{"):
            self.frames.append(text)
        return json.loads(text)

    def move(self, decision, move="pick", **fields):
        self.send(type="move", decision=str(decision), move=move, **fields)
        return self.answer()

    def reach(self, version):
        """Wait for the frame of this version or a later one."""
        while not self.frames or self.version < version:
            text = self.connection.recv(TIMEOUT)
            assert not text.startswith("{"), text
            self.frames.append(text)
        return self.frames[-1]

    @property
    def version(self):
        return int(self.frames[-1].split('data-version="', 1)[1].split('"', 1)[0])
