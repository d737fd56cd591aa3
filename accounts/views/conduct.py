"""Blocks, and a player's own sanctions and appeals."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import blocks, sanctions, throttle
from accounts.context import explain
from accounts.forms import AppealForm
from accounts.htmx import HtmxRequest
from accounts.models import Sanction, User
from accounts.redirects import next_url
from accounts.views.helpers import for_users, form_page, visible_person

# For pages that say themselves what the banners would.
NO_BANNERS: dict[str, Any] = {"sanctions": []}


@for_users
def block(request: HttpRequest, user: User, user_id: int) -> HttpResponse:
    other = visible_person(user, user_id)
    if request.method != "POST":
        is_blocked = user.blocks.filter(blocked=other).exists()
        context = {"other": other, "is_blocked": is_blocked, "next": next_url(request)}
        return render(request, "accounts/block.html", context)
    throttle.BLOCK.spend(request)
    blocks.block(user, other)
    messages.success(request, _("You have blocked %(name)s.") % {"name": other.name})
    return HttpResponseRedirect(next_url(request) or reverse("accounts:settings"))


@require_POST
@for_users
def unblock(request: HttpRequest, user: User, user_id: int) -> HttpResponse:
    block = user.blocks.filter(blocked__pk=user_id).first()
    other = block.blocked if block else visible_person(user, user_id)
    blocks.unblock(user, other)
    messages.success(request, _("You no longer block %(name)s.") % {"name": other.name})
    return HttpResponseRedirect(next_url(request) or reverse("accounts:settings"))


@for_users
def own_sanctions(request: HttpRequest, user: User) -> HttpResponse:
    history = [explain(sanction) for sanction in user.sanctions.select_related("appeal")]
    return render(request, "accounts/sanctions.html", {"history": history, **NO_BANNERS})


@for_users
def appeal(request: HttpRequest, user: User, sanction_id: int) -> HttpResponse:
    sanction = get_object_or_404(user.sanctions, pk=sanction_id)
    form = AppealForm(request)
    if form.is_valid():
        with form.refusals():
            sanctions.appeal(sanction, form.cleaned_data["text"])
            messages.success(request, _("Your appeal is sent."))
            return redirect("accounts:sanctions")
    return form_page("accounts/appeal.html", form, item=explain(sanction), **NO_BANNERS)


@require_POST
@for_users
def mark_read(request: HtmxRequest, user: User) -> HttpResponse:
    """Put away the banner of a note or a sanction. The sanction itself stays in force."""
    notes, read = (
        [int(pk) for pk in request.POST.getlist(name) if pk.isdecimal() and len(pk) < 18]
        for name in ("note", "sanction")
    )
    user.notes.filter(pk__in=notes).delete()
    user.sanctions.filter(pk__in=read).exclude(kind__in=Sanction.ALWAYS_SHOWN).update(
        read_at=timezone.now()
    )
    if request.htmx:
        return render(request, "accounts/parts/banners.html")
    return HttpResponseRedirect(next_url(request) or "/")
