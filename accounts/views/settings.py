"""The settings page and the small forms behind it."""

import base64
import textwrap

import segno
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import forms, known_browsers, membership, recovery, second_factor, standing, throttle
from accounts.models import User
from accounts.redirects import next_url
from accounts.views.helpers import for_accounts, for_users, form_page


@for_users
def overview(request: HttpRequest, user: User) -> HttpResponse:
    context = {
        "blocks": user.blocks.select_related("blocked").order_by("blocked__name"),
        "has_sanctions": user.sanctions.exists(),
        "second_factor_on": second_factor.is_on(user),
    }
    return render(request, "accounts/settings.html", context)


@for_users
def change_name(request: HttpRequest, user: User) -> HttpResponse:
    standing.require_not_banned(user)
    form = forms.NameForm(request, initial={"username": user.name})
    if form.is_valid():
        with form.refusals():
            throttle.RENAME.spend(user)
            membership.rename(user, form.cleaned_data["username"])
            return _done(request, _("You are now called %(name)s.") % {"name": user.name})
    return form_page("accounts/change_name.html", form)


@for_accounts
def change_email(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.EmailForm(request, user, initial={"email": user.email})
    if not form.is_valid():
        return form_page("accounts/change_email.html", form)
    user.email = form.cleaned_data["email"]
    user.save(update_fields=["email"])
    if not user.email:
        return _done(request, _("Your email address is removed."))
    return _done(request, _("Your email address is saved."))


@for_accounts
def change_password(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.ChangePasswordForm(request, user)
    if not form.is_valid():
        return form_page("accounts/change_password.html", form)
    user.set_password(form.cleaned_data["new_password"])
    had_code = bool(user.recovery_digest)
    user.save(update_fields=["password"])
    update_session_auth_hash(request, user)
    if had_code:
        messages.info(request, _("Your recovery code no longer works. Get a new one."))
    done = _done(request, _("Your password is changed, and you are logged out everywhere else."))
    return known_browsers.remember(request, done, user)


@for_accounts
def recovery_code(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.NewRecoveryCodeForm(request, user)
    code = recovery.new_recovery_code(user) if form.is_valid() else ""
    return form_page("accounts/recovery_code.html", form, code=code)


@for_accounts
def switch_second_factor(request: HttpRequest, user: User) -> HttpResponse:
    is_on = second_factor.is_on(user)
    form = forms.OwnerCodeForm(request, user)
    if form.accepts(user):
        if is_on:
            second_factor.devices(user).delete()
            return _done(request, _("The second factor is off."))
        second_factor.devices(user).update(confirmed=True)
        return _done(request, _("The second factor is on."))
    if is_on:
        return form_page("accounts/second_factor.html", form)
    device = second_factor.device_to_confirm(user)
    return form_page(
        "accounts/second_factor.html",
        form,
        key=" ".join(textwrap.wrap(base64.b32encode(device.bin_key).decode(), 4)),
        qr_code=segno.make(device.config_url).svg_inline(light="#fff", omitsize=True),
    )


def _done(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return HttpResponseRedirect(next_url(request) or reverse("accounts:settings"))
