"""The score pad's pages."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.errors import Refusal
from accounts.guests import ensure_user
from accounts.redirects import is_local_only, public_address
from accounts.repeats.middleware import changed_nothing
from accounts.throttle import MINUTE, Limit
from accounts.views.helpers import form_page, page_with_form, qr_picture
from games.engine.game import game_for
from games.models import Pad
from games.scorepad import actions
from games.scorepad.access import (
    find_offered_pad,
    find_own_pad,
    find_pad,
    is_keeper,
    require_may_keep,
)
from games.scorepad.doubts import doubt_about
from games.scorepad.forms import DealForm, NamesForm, NewPadForm, UndoForm, spelt
from games.scorepad.sheet import Sheet, draw_sheet

GAMES_A_PAGE = 10

PAD_LIMIT = Limit(
    "pad",
    gettext_lazy("Too many new score pads."),
    10 * MINUTE,
    per_user=20,
    per_address=200,
    daily_reserve=2000,
)
WRITING_LIMIT = Limit(
    "pad_writing", gettext_lazy("Too many changes to score pads."), MINUTE, 60, per_address=2000
)


@page_with_form
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    require_may_keep(request)
    form = NewPadForm(request)
    if form.is_valid():
        with form.refusals():
            keeper = ensure_user(request)
            PAD_LIMIT.spend(request)
            return redirect(actions.open_pad(form.names, rules=form.rules, keepers=[keeper.pk]))
    own = Pad.objects.filter(keepers=request.user.pk) if request.user.pk else Pad.objects.none()
    page = Paginator(own.order_by("-pk"), GAMES_A_PAGE).get_page(request.GET.get("page"))
    return form_page("scorepad/index.html", form, page=page, sheets=[Sheet(pad) for pad in page])


@require_safe
@never_cache
def show(request: HttpRequest, code: str) -> HttpResponse:
    pad = find_pad(request, code)
    keeps = is_keeper(pad, request.user.pk)
    link = public_address(request, pad.get_absolute_url())
    context = {
        "pad": pad,
        "sheet": draw_sheet(pad, is_keeper=keeps),
        "is_keeper": keeps,
        "link": link,
        "is_local_only": is_local_only(link),
        "pencil_link": public_address(request, pad.pencil_path) if keeps else "",
    }
    return render(request, "scorepad/pad.html", context)


@require_safe
@never_cache
def sheet(request: HttpRequest, code: str) -> HttpResponse:
    pad = find_pad(request, code)
    return HttpResponse(draw_sheet(pad, is_keeper=is_keeper(pad, request.user.pk)))


@page_with_form
@never_cache
def deal(request: HttpRequest, code: str, number: int) -> HttpResponse:
    pad = find_own_pad(request, code)
    actions.require_open(pad)
    written = actions.heads_of(pad, number)
    if not (written or actions.is_next(pad, number)):
        if request.method == "POST":
            raise actions.Overtaken
        return redirect(pad)
    form, doubt = DealForm(request, pad.names, written), ""
    seen = request.POST.get("seen", spelt(written))
    if form.is_valid():
        if form.cleaned_data["insist"] != form.heads:
            doubt = doubt_about(pad, number, form.heads)
        with form.refusals():
            try:
                if not doubt:
                    WRITING_LIMIT.spend(request)
                    actions.write_deal(pad.pk, number, form.heads, seen=form.cleaned_data["seen"])
                    return redirect(pad)
            except actions.Overtaken:
                written = actions.heads_of(find_pad(request, code), number)
                seen, doubt = spelt(written), _already_written(pad, written)
        changed_nothing(request)
    deck = game_for(pad.rules, len(pad.names)).deck
    return form_page(
        "scorepad/deal.html",
        form,
        pad=pad,
        number=number,
        seen=seen,
        doubt=doubt,
        insist=spelt(form.heads) if doubt else "",
        cards=[(card, deck.heads([card])) for card in deck.cards],
    )


def _already_written(pad: Pad, heads: list[int]) -> str:
    if not heads:
        return _("Someone else has just undone this deal.")
    numbers = ", ".join(f"{name} {count}" for name, count in zip(pad.names, heads, strict=True))
    words = _("Someone else has just entered this deal: %(numbers)s. Yours would replace it.")
    return words % {"numbers": numbers}


@page_with_form
@never_cache
def names(request: HttpRequest, code: str) -> HttpResponse:
    pad = find_own_pad(request, code)
    if pad.home:
        raise Refusal(_("In a tournament, the organiser changes the names."), status=403)
    form = NamesForm(request, pad.names)
    if form.is_valid():
        with form.refusals():
            WRITING_LIMIT.spend(request)
            actions.set_names(pad.pk, form.names)
            return redirect(pad)
    return form_page("scorepad/names.html", form, pad.get_absolute_url())


@require_POST
def undo(request: HttpRequest, code: str, number: int) -> HttpResponse:
    pad, form = find_own_pad(request, code), UndoForm(request)
    if not (form.is_valid() and form.cleaned_data["seen"]):
        raise Refusal(_("That did not work. Reload the page and try again."))
    WRITING_LIMIT.spend(request)
    actions.undo_deal(pad.pk, number, seen=form.cleaned_data["seen"])
    return redirect(pad)


@require_POST
def set_stopped(request: HttpRequest, code: str, is_stopped: bool) -> HttpResponse:
    pad = find_own_pad(request, code)
    WRITING_LIMIT.spend(request)
    actions.set_stopped(pad.pk, is_stopped)
    return redirect(pad)


@require_POST
def play_again(request: HttpRequest, code: str) -> HttpResponse:
    pad = find_own_pad(request, code)
    PAD_LIMIT.spend(request)
    return redirect(actions.play_again(pad.pk))


@require_POST
def remove(request: HttpRequest, code: str) -> HttpResponse:
    actions.remove_keeper(find_own_pad(request, code).pk, ensure_user(request).pk)
    return redirect("scorepad")


@page_with_form
@never_cache
def pencil(request: HttpRequest, code: str, key: str) -> HttpResponse:
    """Opening the link changes nothing, as a messenger opens it too."""
    pad = find_offered_pad(request, code, key)
    if is_keeper(pad, request.user.pk):
        return redirect(pad)
    if request.method != "POST":
        return render(request, "scorepad/pencil.html", {"pad": pad})
    keeper = ensure_user(request)
    WRITING_LIMIT.spend(request)
    actions.add_keeper(pad.pk, keeper.pk)
    return redirect(pad)


@require_safe
@never_cache
def qr_code(request: HttpRequest, code: str, key: str = "") -> HttpResponse:
    if key:
        path = find_offered_pad(request, code, key).pencil_path
    else:
        path = find_pad(request, code).get_absolute_url()
    return qr_picture(request, path)
