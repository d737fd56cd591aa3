"""The socket routes."""

from typing import Any

from django.urls import path

from games.consumers import TableConsumer

table_socket: Any = TableConsumer.as_asgi()

websocket_urlpatterns = [path("t/<str:code>/socket/", table_socket)]
