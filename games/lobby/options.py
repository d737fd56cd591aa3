"""Choosing a table's options: for a new table, and again in its lobby."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.errors import Refusal
from accounts.models.users import NAME_LENGTH
from accounts.views.helpers import page_with_form
from games.board.rules_summary import Summary
from games.live.access import find_table
from games.lobby.forms import NEW_TABLE, CreateTableForm, rule_fields
from games.lobby.presets import PRESETS
from games.lobby.views import LONGEST_ECHO, new_host, refuse_guest_if_rated
from games.tables import hosting
from games.tables.values import TableInfo


@page_with_form
def create_table(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form_page(request, CreateTableForm.showing(NEW_TABLE))
    form = CreateTableForm(request.POST)
    if not form.is_valid():
        return _form_page(request, form, status=400)
    try:
        refuse_guest_if_rated(request, form.options)
        host = new_host(request, request.POST.get("name", ""))
        return redirect(hosting.create_table(host, form.options))
    except Refusal as refusal:
        form.add_error(None, refusal.message)
        return _form_page(request, form, status=refusal.status)


@page_with_form
@never_cache
def change_options(request: HttpRequest, code: str) -> HttpResponse:
    table = find_table(request, code).table
    hosting.require_may_change(table, request.user.pk)
    if request.method != "POST":
        return _form_page(request, CreateTableForm.showing(table.options), table)
    form = CreateTableForm(request.POST)
    if not form.is_valid():
        return _form_page(request, form, table, status=400)
    try:
        hosting.change_options(table.code, request.user.pk, form.options)
        return redirect("table", table.code)
    except Refusal as refusal:
        form.add_error(None, refusal.message)
        return _form_page(request, form, table, status=refusal.status)


@require_safe
def preview_table(request: HttpRequest) -> HttpResponse:
    """The table that the form describes so far, or why there can be none."""
    return render(request, "lobby/create_preview.html", _preview(CreateTableForm(request.GET)))


def _preview(form: CreateTableForm) -> dict[str, object]:
    return {"problems": form.problems(), "summary": Summary(form.options)}


def _form_page(
    request: HttpRequest, form: CreateTableForm, table: TableInfo | None = None, status: int = 200
) -> HttpResponse:
    context = {
        "form": form,
        "table": table,
        "presets": PRESETS,
        "preset_fields": {key: rule_fields(preset.rules) for key, preset in PRESETS.items()},
        "name": request.POST.get("name", "")[:LONGEST_ECHO],
        "name_length": NAME_LENGTH,
        "refused": form.is_bound,
    }
    template = "lobby/change.html" if table else "lobby/create.html"
    return render(request, template, context | _preview(form), status=status)
