"""The home page, and the ways from it to a table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import throttle
from accounts.errors import Refusal
from accounts.guests import ensure_user
from accounts.models import User
from accounts.models.users import NAME_LENGTH
from games.actions import matches, tables
from games.forms.create_table import CreateTableForm, rule_fields
from games.forms.presets import PRESETS
from games.live.access import find_table
from games.presenters.home import home_lists
from games.presenters.rules_summary import Summary
from games.views.lobby import refuse_guest_if_rated

LONGEST_ECHO = 100


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home/index.html", _lists(request))


@require_safe
@never_cache
def home_tables(request: HttpRequest) -> HttpResponse:
    """The lists, unless the page has them as they are: a swap would disturb a reader."""
    lists = _lists(request)
    if request.GET.get("seen") == lists["digest"]:
        return HttpResponse(status=204)
    return render(request, "home/tables.html", lists)


@require_POST
def play_against_bots(request: HttpRequest) -> HttpResponse:
    return redirect(matches.play_against_bots(_new_host(request)))


@require_POST
def join_by_code(request: HttpRequest) -> HttpResponse:
    typed = request.POST.get("code", "")
    try:
        return redirect("table", find_table(request, typed).table.code)
    except Refusal as refusal:
        context = {"typed_code": typed[:LONGEST_ECHO], "code_error": refusal.message}
        return render(request, "home/index.html", _lists(request) | context, status=refusal.status)


@require_http_methods(["GET", "HEAD", "POST"])
def create_table(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _create_page(request, CreateTableForm.blank())
    form = CreateTableForm(request.POST)
    if not form.is_valid():
        return _create_page(request, form, status=400)
    try:
        refuse_guest_if_rated(request, form.options)
        host = _new_host(request, request.POST.get("name", ""))
        return redirect(tables.create_table(host, form.options))
    except Refusal as refusal:
        form.add_error(None, refusal.message)
        return _create_page(request, form, status=refusal.status)


@require_safe
def preview_table(request: HttpRequest) -> HttpResponse:
    """The table that the create form describes so far, or why there can be none."""
    return render(request, "lobby/create_preview.html", _preview(CreateTableForm(request.GET)))


def _lists(request: HttpRequest) -> dict[str, object]:
    return home_lists(request.user if isinstance(request.user, User) else None)


def _new_host(request: HttpRequest, name: str = "") -> User:
    tables.require_capacity()
    host = ensure_user(request, name)
    throttle.spend("table", request)
    return host


def _preview(form: CreateTableForm) -> dict[str, object]:
    return {"problems": form.problems(), "summary": Summary(form.options)}


def _create_page(request: HttpRequest, form: CreateTableForm, status: int = 200) -> HttpResponse:
    context = {
        "form": form,
        "presets": PRESETS,
        "preset_fields": {key: rule_fields(preset.rules) for key, preset in PRESETS.items()},
        "name": request.POST.get("name", "")[:LONGEST_ECHO],
        "name_length": NAME_LENGTH,
        "refused": form.is_bound,
    }
    return render(request, "lobby/create.html", context | _preview(form), status=status)
