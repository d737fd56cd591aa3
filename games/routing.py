"""The socket routes."""

from typing import Any

from django.urls import path

from games.consumers import PageConsumer, TableConsumer

page_socket: Any = PageConsumer.as_asgi()
table_socket: Any = TableConsumer.as_asgi()

websocket_urlpatterns = [path("socket/", page_socket), path("t/<str:code>/socket/", table_socket)]
