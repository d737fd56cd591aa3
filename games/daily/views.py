"""A day's page, and the way from it to the table."""

from datetime import date

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.errors import Refusal
from accounts.models import User
from games.bots.warming import is_compiling
from games.daily import actions, days, presenters
from games.daily.queries import day_url
from games.lobby.views import new_host


@require_safe
@never_cache
def page(request: HttpRequest, day: date | None = None) -> HttpResponse:
    return render(request, "daily/page.html", presenters.day_page(request, _chosen(day)))


@require_safe
@never_cache
def verdict(request: HttpRequest, day: date) -> HttpResponse:
    context = presenters.verdict_part(request, _chosen(day))
    return render(request, "daily/verdict.html", context)


@require_POST
def play(request: HttpRequest, day: date | None = None) -> HttpResponse:
    """Without a day it is today's deal, even from a page that was opened yesterday."""
    day = _chosen(day)
    table = actions.resume(request.user, day) if isinstance(request.user, User) else None
    table = table or actions.begin(new_host(request), day)
    if table and is_compiling():
        words = _("This site is new, and its bots are still getting ready. They will move soon.")
        messages.info(request, words)
    return redirect(table or day_url(day))


def _chosen(day: date | None) -> date:
    if day and not days.may_be_played(day):
        message = _("There is a deal only for today and for the %(count)d days before it.")
        raise Refusal(message % {"count": days.PRACTICE_DAYS}, status=404)
    return day or days.today()
