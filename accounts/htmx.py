"""Requests that htmx may have sent."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """Every request, once it has passed django-htmx's middleware."""

    htmx: HtmxDetails


def go_to(request: HtmxRequest, path: str) -> HttpResponse:
    """Send the whole page there. After a plain redirect, htmx would swap in what it finds."""
    return HttpResponseClientRedirect(path) if request.htmx else redirect(path)
