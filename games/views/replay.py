"""Stepping through a past match."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.errors import Refusal
from games.forms.replay import PositionForm
from games.presenters.replay import Replay, index_of
from games.presenters.results import Result
from games.queries.past import past_match
from games.queries.timeline import timeline


@require_safe
@never_cache
def replay(request: HttpRequest, slug: str) -> HttpResponse:
    past, form = past_match(slug, request.user.pk), PositionForm(request.GET)
    if not form.is_valid():
        message = _("This address is broken at “%(part)s”. %(cause)s")
        part, causes = next(iter(form.errors.items()))
        raise Refusal(message % {"part": part, "cause": causes[0]})
    seat, at = form.cleaned_data["seat"], form.cleaned_data["at"]
    players = [past.names[seat] for seat in past.deciders]
    if seat and seat > len(players):
        raise Refusal(_("No player sits in seat %(seat)d.") % {"seat": seat}, status=404)

    moments = timeline(slug)
    index = index_of(moments, form.address) if at is None else min(at, len(moments) - 1)
    shown = Replay(past, moments, index, seat and seat - 1)
    context = shown.context() | {"links": json.dumps(shown.links)}
    if request.headers.get("HX-Request"):
        return render(request, "matches/position.html", context)
    if at is not None:
        return redirect(shown.url)
    context |= {"players": players, "result": Result(past)}
    return render(request, "matches/replay.html", context)
