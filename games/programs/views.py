"""An owner's programs, the ladder, and a host's way to seat one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import membership
from accounts.errors import Refusal
from accounts.forms import NameField, RefusingForm
from accounts.models import User
from accounts.redirects import public_address
from accounts.standing import grounds, require_may_browse, require_not_banned, term
from accounts.throttle import HOUR, MINUTE, RENAME, Limit
from accounts.views.helpers import for_users, form_page, page_with_form
from games.live.access import find_table
from games.live.responses import table_verb
from games.profiles.views import ranking
from games.programs import accounts, lobby
from games.tables.snapshots import Snapshot

PROGRAM_LIMIT = Limit("program", gettext_lazy("Too many new programs and tokens."), HOUR, 20)
SEAT_LIMIT = Limit(
    "seat_program", gettext_lazy("Too many programs seated."), 10 * MINUTE, 60, per_address=600
)


class ProgramForm(RefusingForm):
    name = NameField(help_text=gettext_lazy("Other players see this name, and yours beside it."))


@page_with_form
@for_users
def own_programs(request: HttpRequest, user: User) -> HttpResponse:
    if user.is_guest:
        raise Refusal(_("Programs belong to accounts. Sign up first."), status=403)
    form = ProgramForm(request)
    if form.is_valid():
        with form.refusals("name"):
            name = accounts.clean_program_name(form.cleaned_data["name"])
            PROGRAM_LIMIT.spend(request)
            return _token_page(request, *accounts.create(user, name))
    programs = user.programs.select_related("program", "rating").order_by("pk")
    rows = [(program, _sanctions(program)) for program in programs]
    has_room = len(rows) < accounts.MOST_PROGRAMS
    return form_page("programs/own.html", form, rows=rows, has_room=has_room)


@page_with_form
@for_users
def rename(request: HttpRequest, user: User, program_id: int) -> HttpResponse:
    program = _own(user, program_id)
    for each in (user, program):
        require_not_banned(each)
    form = ProgramForm(request, initial={"name": program.name})
    if form.is_valid():
        with form.refusals("name"):
            name = accounts.clean_program_name(form.cleaned_data["name"], program)
            RENAME.spend(program)
            membership.rename(program, name)
            return redirect("programs")
    return form_page("programs/name.html", form, reverse("programs"), program=program)


@require_POST
@for_users
def new_token(request: HttpRequest, user: User, program_id: int) -> HttpResponse:
    program = _own(user, program_id)
    PROGRAM_LIMIT.spend(request)
    return _token_page(request, program, accounts.new_token(program))


@require_POST
@for_users
def revoke_token(request: HttpRequest, user: User, program_id: int) -> HttpResponse:
    accounts.revoke_token(_own(user, program_id))
    messages.success(request, _("The token no longer works."))
    return redirect("programs")


@require_POST
@for_users
def delete(request: HttpRequest, user: User, program_id: int) -> HttpResponse:
    accounts.delete(_own(user, program_id))
    messages.success(request, _("The program is deleted."))
    return redirect("programs")


@require_safe
@never_cache
def ladder(request: HttpRequest) -> HttpResponse:
    require_may_browse(request.user)
    accounts.require_switched_on()
    return render(request, "programs/ladder.html", ranking(request, programs=True))


@require_safe
@never_cache
def at_table(request: HttpRequest, code: str) -> HttpResponse:
    """For a lobby without a socket."""
    return HttpResponse(lobby.lobby_list(request.user.pk, find_table(request, code).table.code))


@table_verb
def seat(request: HttpRequest, user: User, code: str, program_id: int) -> Snapshot:
    SEAT_LIMIT.spend(request)
    return lobby.seat(code, user.pk, program_id)


def _own(user: User, program_id: int) -> User:
    if program := user.programs.filter(pk=program_id).first():
        return program
    raise Refusal(_("You have no such program."), status=404)


def _sanctions(program: User) -> list[str]:
    in_force = program.sanctions.in_force().filter(read_at=None)
    return [f"{each.get_kind_display()}. {term(each)} {grounds(each)}" for each in in_force]


def _token_page(request: HttpRequest, program: User, token: str) -> HttpResponse:
    context = {"program": program, "token": token, "address": public_address(request, "/")}
    return render(request, "programs/token.html", context)
