"""Prometheus metrics, on a port of their own so that the public site never shows them."""

from typing import Any

from django.conf import settings
from prometheus_client import Counter, Gauge, Histogram, start_http_server

from nimmt_site.environment import CannotRun

RESPONSES = Counter("nimmt_http_responses", "HTTP responses", ["status"])
RESPONSE_SECONDS = Histogram("nimmt_http_response_seconds", "Time to answer an HTTP request")
WAITING = Gauge("nimmt_http_waiting", "Requests that wait for their turn", ["queue"])
SHED = Counter("nimmt_http_shed", "Requests turned away with 503 for overload", ["queue"])
ABANDONED = Counter("nimmt_http_abandoned", "Requests given up before their turn", ["queue"])
SOCKET_EVENTS = Counter("nimmt_socket_events", "What happened to sockets", ["event"])


def count_action(protocol: str, action: str, details: dict[str, Any]) -> None:
    """Daphne's access log, as counts: an address can hold a table's code or a reset link."""
    if protocol == "http":
        RESPONSES.labels(details["status"]).inc()
        RESPONSE_SECONDS.observe(details["time_taken"])
    else:
        SOCKET_EVENTS.labels(action).inc()


def expose() -> None:
    if not settings.METRICS_PORT:
        return
    try:
        start_http_server(settings.METRICS_PORT, settings.METRICS_HOST)
    except OSError as error:
        raise CannotRun(
            f"NIMMT_METRICS_PORT {settings.METRICS_PORT} on NIMMT_METRICS_HOST "
            f"{settings.METRICS_HOST} cannot be used: {error.strerror}."
        ) from None
