"""Networks that get between a page and the site."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class Line:
    """A page's sockets, which stay open whatever is done to their messages."""

    def __init__(self, page):
        self.held = None
        self.sockets = []
        self.dead = []
        page.route_web_socket("**/socket/**", self._connect)

    def _connect(self, browser_end):
        server_end = browser_end.connect_to_server()
        self.sockets.append(browser_end)
        browser_end.on_message(lambda text: self._carry(browser_end, server_end, text))
        server_end.on_message(lambda text: self._carry(browser_end, browser_end, text))

    def _carry(self, line, end, text):
        if any(line is dead for dead in self.dead):
            return
        if self.held is None:
            end.send(text)
        else:
            self.held.append((end, text))

    def lag(self):
        """Hold every message back until `catch_up`."""
        self.held = []

    def catch_up(self):
        held, self.held = self.held, None
        for end, text in held:
            end.send(text)

    def die(self):
        """The open sockets lose everything from now on. A new one works."""
        self.dead = list(self.sockets)


@contextmanager
def proxy_without_websockets(port):
    """The address of a proxy to a local port that hangs up on every WebSocket upgrade."""

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as site, suppress(OSError):
                other = {site: self.request, self.request: site}
                while True:
                    for end in select.select(list(other), [], [])[0]:
                        data = end.recv(65536)
                        if not data or b"\r\nupgrade: websocket" in data.lower():
                            return
                        other[end].sendall(data)

    class Proxy(socketserver.ThreadingTCPServer):
        daemon_threads = True

    with Proxy(("127.0.0.1", 0), Relay) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()


class SilentRelay(socketserver.ThreadingTCPServer):
    """A relay to a local port. Silenced connections stay open, and still acknowledge packets."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.target, self.port = port, self.server_address[1]
        self.open, self.silenced = set(), set()
        self.last_words = None
        self._closed = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def go_silent(self, after=b""):
        """All that are open when `after` next passes. New connections work."""
        self.last_words = after

    def finish_request(self, client, _address):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.target)) as server:
            self.open.add(client)
            other = {server: client, client: server}
            while True:
                end = select.select(list(other), [], [])[0][0]
                data = end.recv(65536)
                if client in self.silenced:
                    self._closed.wait()  # Neither end learns that the other has hung up.
                    return
                if not data:
                    return
                if self.last_words is not None and self.last_words in data:
                    self.silenced, self.last_words = set(self.open), None
                other[end].sendall(data)

    def __exit__(self, *_):
        self._closed.set()
        self.shutdown()
        self.server_close()
