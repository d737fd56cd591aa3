"""Signing up, logging in and logging out."""

import time

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import known_browsers, membership, second_factor, standing, throttle
from accounts.forms import CodeForm, EntryForm, InvitationForm, LoginForm, SignupForm
from accounts.guests import merge_guest
from accounts.models import User
from accounts.redirects import next_url
from accounts.signals import announce_access_change
from accounts.views.helpers import form_page

AWAITING_CODE = "awaiting_code"
SECONDS_TO_ENTER_CODE = 5 * 60


@never_cache
@sensitive_post_parameters()
def signup(request: HttpRequest) -> HttpResponse:
    guest = request.user if isinstance(request.user, User) else None
    if guest and not guest.is_guest:
        return HttpResponseRedirect(next_url(request) or "/")
    invitation = request.GET.get("invitation", "")
    gate = InvitationForm(request.GET if invitation else None, label_suffix="")
    if membership.needs_invitation() and not gate.is_valid():
        context = {"form": gate, "next": next_url(request)}
        return render(request, "accounts/invitation.html", context, status=403)
    if guest:
        standing.require_not_banned(guest)
    form = SignupForm(request, initial={"username": guest.name if guest else ""})
    if form.is_valid():
        # A copy, so that a refusal leaves the page's own user a guest.
        user = User.objects.get(pk=guest.pk) if guest else User()
        name, password, email = (form.cleaned_data[f] for f in ("username", "password", "email"))
        with form.refusals():
            throttle.SIGNUP.spend(request)
            membership.sign_up(user, name, password, email, invitation)
            auth.login(request, user)
            messages.success(request, _welcome(user))
            return _onwards(request, user)
    return form_page("accounts/signup.html", form)


@never_cache
@sensitive_post_parameters()
def login(request: HttpRequest, home: str = "") -> HttpResponse:
    form = LoginForm(request)
    if form.is_valid():
        return admit(request, form)
    return form_page("accounts/login.html", form, home=home)


def admit(request: HttpRequest, form: EntryForm) -> HttpResponse:
    """Log in someone who has shown their password, unless they still owe a second factor."""
    user, keep_guest = form.user, form.keeps_guest
    if not second_factor.is_on(user):
        return _start_session(request, user, keep_guest)
    request.session[AWAITING_CODE] = {
        "user": user.pk,
        "password": user.get_session_auth_hash(),
        "until": time.time() + SECONDS_TO_ENTER_CODE,
        "keep_guest": keep_guest,
    }
    return redirect(reverse("accounts:login_code", query={"next": next_url(request)}))


@never_cache
def login_code(request: HttpRequest) -> HttpResponse:
    awaited = request.session.get(AWAITING_CODE, {})
    user = User.objects.filter(pk=awaited.get("user", 0), is_active=True).first()
    if (
        user is None
        or awaited["until"] < time.time()
        or awaited["password"] != user.get_session_auth_hash()
    ):
        return redirect(reverse("accounts:login", query={"next": next_url(request)}))
    form = CodeForm(request)
    if form.accepts(user):
        del request.session[AWAITING_CODE]
        return _start_session(request, user, awaited["keep_guest"])
    return form_page("accounts/login_code.html", form)


@require_POST
def logout(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    auth.logout(request)
    if user_id is not None:
        announce_access_change(user_id)
    return redirect("/")


def _welcome(user: User) -> str:
    if user.email and settings.MAIL_ENABLED:
        return _("Welcome, %(name)s!") % {"name": user.name}
    words = _("Welcome, %(name)s! Get a recovery code in Settings, in case you lose your password.")
    return words % {"name": user.name}


def _start_session(request: HttpRequest, user: User, keep_guest: bool) -> HttpResponse:
    before = request.user if isinstance(request.user, User) else None
    guest = before if before and before.is_guest and keep_guest else None
    if guest:
        merge_guest(guest, user)
    auth.login(request, user)
    if guest:
        request.session["former_guest"] = str(guest.pk)  # whose pushes this browser may keep
    if before:
        announce_access_change(before.pk)
    return _onwards(request, user)


def _onwards(request: HttpRequest, user: User) -> HttpResponse:
    return known_browsers.remember(request, HttpResponseRedirect(next_url(request) or "/"), user)
