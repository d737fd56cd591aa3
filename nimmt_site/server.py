"""Daphne, taught to refuse a large body unread and to shut down without cutting anyone off."""

import daphne.server  # isort: skip (it installs the reactor that the other imports find)

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from daphne.http_protocol import HTTPFactory
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet.defer import Deferred
from twisted.web.http import HTTPChannel

from nimmt_site import metrics, refusals, stopping
from nimmt_site.asgi_types import Application
from nimmt_site.environment import CannotRun

logger = logging.getLogger(__name__)
loop: asyncio.AbstractEventLoop = daphne.server.twisted_loop

LINGER_SECONDS = 5
GRACE_SECONDS = 5
IDLE_PING_SECONDS = 50  # nginx closes a connection that is quiet for 60.
MOST_UNSENT_BYTES = 256 * 1024
SERVICE_RESTART = 1012


class LimitedChannel(HTTPChannel):
    """Hands an oversized request on at once, without its body, for the site to refuse."""

    discarding = False
    transport: Any
    _path: Any

    def allHeadersReceived(self) -> None:
        headers = self.requests[-1].requestHeaders
        # Daphne believes this header from anyone, and Django puts it before every link.
        headers.removeHeader(b"daphne-root-path")
        path = self._path.partition(b"?")[0].decode("latin-1")
        if self.length is None or refusals.is_too_large(self.length, path):
            self.discarding = True
            self.length = 0
            headers.removeHeader(b"expect")
            headers.removeHeader(b"upgrade")
            headers.setRawHeaders(b"connection", [b"close"])
        super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def rawDataReceived(self, data: bytes) -> None:
        if not self.discarding:
            super().rawDataReceived(data)

    def loseConnection(self) -> None:
        if self.discarding:
            # Closing on a client that is still sending would reset it before it reads the answer.
            loop.call_later(LINGER_SECONDS, super().loseConnection)
        else:
            super().loseConnection()  # type: ignore[no-untyped-call]


class LimitedFactory(HTTPFactory):  # type: ignore[misc]
    protocol = LimitedChannel

    def buildProtocol(self, address: Any) -> Any:
        channel = super().buildProtocol(address)
        # Twisted would parse every form on the event loop, for nobody to read.
        channel.requestFactory = partial(channel.requestFactory, parsePOSTFormSubmission=False)
        return channel


class LimitedSocket(WebSocketProtocol):  # type: ignore[misc]
    maxMessagePayloadSize: int

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        """Autobahn has one size limit for both directions. Ours is for what comes in."""
        if self.state not in (self.STATE_CONNECTING, self.STATE_OPEN):
            return  # Autobahn would raise, though the page has merely gone.
        # Twisted queues without limit, and has no public way to ask how much.
        if len(self.transport.dataBuffer) + self.transport._tempDataLen > MOST_UNSENT_BYTES:
            logger.info("Dropped a socket that does not read its frames.")
            self.dropConnection(abort=True)
            return
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0
        try:
            super().serverSend(content, binary)
        finally:
            self.maxMessagePayloadSize = limit

    def check_timeouts(self) -> None:
        """A page without a table holds no seat, so its death need not be noticed soon."""
        is_idle = self.state == self.STATE_OPEN and self.path == b"/socket/"
        if not is_idle or time.time() - self.last_ping > IDLE_PING_SECONDS:
            super().check_timeouts()

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Write at once if nothing is queued. Twisted would ask the loop, at twice the cost."""
        transport = self.transport
        if transport.connected and not (transport.dataBuffer or transport._tempDataLen):
            sent = transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            transport.write(data)


class Server(daphne.server.Server):  # type: ignore[misc]
    def __init__(
        self,
        application: Application,
        host: str,
        port: int,
        on_start: Callable[[], Awaitable[None]],
        on_stop: Callable[[], Awaitable[None]],
        on_closing: Callable[[], None] = lambda: None,
    ) -> None:
        interface = host.replace(":", r"\:")
        super().__init__(
            application,
            endpoints=[f"tcp:port={port}:interface={interface}:backlog=1024"],
            action_logger=metrics.count_action,
            request_buffer_size=64 * 1024,
            # Daphne would otherwise close every socket after a day.
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            ping_interval=10,
            ping_timeout=20,
            websocket_max_message_size=settings.MAX_SOCKET_FRAME_BYTES,
            websocket_max_frame_size=settings.MAX_SOCKET_FRAME_BYTES,
            server_name="nimmt",
        )
        self.on_start, self.on_closing, self.on_stop = on_start, on_closing, on_stop
        self.failure: BaseException | None = None
        self.listener: Any = None

    @property
    def http_factory(self) -> LimitedFactory:
        return self._http_factory

    @http_factory.setter
    def http_factory(self, _stock: HTTPFactory) -> None:
        """Daphne has no option for its factory, so ours replaces the one that it assigns."""
        self._http_factory = LimitedFactory(self)

    def run(self) -> None:
        super().run()
        if self.failure:
            raise self.failure

    def listen_success(self, port: Any) -> None:
        self.listener = port
        self.ws_factory.protocol = LimitedSocket
        # Close with a code that names the cause, such as 1009 for a frame that is too large.
        self.ws_factory.setProtocolOptions(failByDrop=False)
        self.starting = loop.create_task(self._start())

    def listen_error(self, failure: Any) -> None:
        error = failure.value
        self.failure = CannotRun(
            f"Cannot listen on {error.interface} port {error.port}: {error.socketError.strerror}. "
            "Choose another with --host or --port."
        )
        self.stop()

    async def _start(self) -> None:
        try:
            await self.on_start()
        except Exception as error:
            self.failure = error
            self.stop()

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(loop.create_task(self._shut_down()))

    async def _shut_down(self) -> None:
        stopping.exit_in_time()
        self.listener.stopListening()
        self.on_closing()  # Connections that are kept alive can still bring requests.
        running = []
        for protocol, details in list(self.connections.items()):
            if isinstance(protocol, WebSocketProtocol) and protocol.state == protocol.STATE_OPEN:
                protocol.sendCloseFrame(code=SERVICE_RESTART)
            if "application_instance" in details:
                running.append(details["application_instance"])
        if running:
            _, late = await asyncio.wait(running, timeout=GRACE_SECONDS)
            for task in late:
                task.cancel()
        try:
            await self.on_stop()
        except Exception:
            logger.exception("The clocks and bots did not stop cleanly.")
