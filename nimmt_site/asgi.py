"""The ASGI application. `nimmt serve` runs it, and starts the clocks and bots beside it."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nimmt_site.settings")
django.setup(set_prefix=False)

# These import models, which need Django to be set up first.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402
from django.urls import re_path  # noqa: E402

from games.routing import websocket_urlpatterns  # noqa: E402
from nimmt_site.cookies import own_session_cookie  # noqa: E402
from nimmt_site.handler import QueuedHandler  # noqa: E402
from nimmt_site.health import HealthCheck  # noqa: E402
from nimmt_site.origin import refuse_socket, same_origin_only  # noqa: E402
from nimmt_site.proxy import BehindProxy  # noqa: E402
from nimmt_site.static_files import serve_static_files  # noqa: E402

socket_routes: list[Any] = [*websocket_urlpatterns, re_path("", refuse_socket)]  # type: ignore[arg-type]
sockets: Any = CookieMiddleware(URLRouter(socket_routes))
pages = QueuedHandler()
http = HealthCheck(serve_static_files(pages))
router: Any = ProtocolTypeRouter({"http": http, "websocket": same_origin_only(sockets)})
application = BehindProxy(own_session_cookie(router))
