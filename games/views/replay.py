"""Stepping through a past match."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.queries.past import past_match


def replay(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect(past_match(slug, request.user.pk).match)
