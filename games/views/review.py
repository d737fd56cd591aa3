"""A seat's review of an ended match."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


def review(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect("match", slug)
