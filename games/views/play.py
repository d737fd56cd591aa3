"""What a player does at a table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from accounts import throttle
from accounts.models import User
from games.actions import absence, matches, seating, tables
from games.actions.chat import say
from games.actions.moves import submit_move
from games.live.messages import parse_decision, parse_move
from games.queries.snapshots import Snapshot
from games.views.frames import table_verb


@table_verb
def move(request: HttpRequest, user: User, code: str) -> Snapshot:
    return submit_move(code, user.pk, parse_decision(request.POST), parse_move(request.POST))


@table_verb
def chat(request: HttpRequest, user: User, code: str) -> Snapshot:
    throttle.spend("chat", request)
    return say(code, user, text=request.POST.get("text", ""), phrase=request.POST.get("phrase", ""))


@table_verb
def leave(request: HttpRequest, user: User, code: str) -> HttpResponse:
    seating.leave(code, user.pk)
    is_htmx = request.headers.get("HX-Request") == "true"
    return HttpResponseClientRedirect(reverse("home")) if is_htmx else redirect("home")


@table_verb
def take_seat_back(request: HttpRequest, user: User, code: str) -> Snapshot:
    return absence.take_seat_back(code, user)


@table_verb
def hand_to_bot(request: HttpRequest, user: User, code: str, seat_id: int) -> Snapshot:
    return absence.hand_to_bot(code, user.pk, seat_id)


@table_verb
def pause(request: HttpRequest, user: User, code: str, paused: bool) -> Snapshot:
    return tables.set_paused(code, user.pk, paused)


@table_verb
def rematch(request: HttpRequest, user: User, code: str) -> Snapshot:
    return matches.rematch(code, user.pk)


@table_verb
def reopen_lobby(request: HttpRequest, user: User, code: str) -> Snapshot:
    return matches.reopen_lobby(code, user.pk)
