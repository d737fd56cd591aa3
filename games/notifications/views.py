"""Asking for pushes and mail, and stopping them."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.errors import Refusal
from accounts.models import User
from accounts.redirects import mailed_address
from accounts.throttle import HOUR, Limit
from accounts.views.helpers import for_accounts, for_users, page_with_form
from games.models import Recipient
from games.notifications import mail, push
from games.notifications.devices import add_device, live_devices
from games.notifications.forms import DeviceForm

DEVICE_LIMIT = Limit(
    "push_device", gettext_lazy("You have turned pushes on too often."), HOUR, per_user=30
)


@require_safe
@for_users
def notice_settings(request: HttpRequest, user: User) -> HttpResponse:
    is_own = [each.session_id == request.session.session_key for each in live_devices(user)]
    context = {
        "push_key": push.public_key(),
        "push_is_on": any(is_own),
        "other_devices": is_own.count(False),
        "site_has_mail": settings.MAIL_ENABLED,
        "mail_is_on": Recipient.objects.filter(user=user, wants_mail=True).exists(),
    }
    return render(request, "notifications/settings.html", context)


@require_POST
@for_users
def push_on(request: HttpRequest, user: User) -> HttpResponse:
    form = DeviceForm(request.POST)
    if not form.is_valid():
        raise Refusal(str(next(iter(form.errors.values()))[0]))
    DEVICE_LIMIT.spend(user)
    add_device(user, request.session.session_key or "", get_language(), **form.cleaned_data)
    return HttpResponse(status=204)


@require_POST
@for_users
def push_off(request: HttpRequest, user: User) -> HttpResponse:
    own = user.devices.filter(session=request.session.session_key)
    (user.devices.exclude(pk__in=own) if "others" in request.POST else own).delete()
    return redirect("notice_settings")


@require_POST
@for_accounts
def switch_mail(request: HttpRequest, user: User) -> HttpResponse:
    wanted = request.POST.get("mail") == "on"
    if wanted and not settings.MAIL_ENABLED:
        raise Refusal(_("This site sends no mail."), status=409)
    if wanted and not user.email:
        raise Refusal(_("Give your email address first."), status=409)
    origin = mailed_address(request, "/").rstrip("/")
    choices = {"wants_mail": wanted, "language": get_language(), "origin": origin}
    Recipient.objects.update_or_create(user=user, defaults=choices)
    messages.success(request, _("Mail is on.") if wanted else _("Mail is off."))
    return redirect("notice_settings")


@csrf_exempt  # A mail program posts here with no cookie, and the token is the proof.
@never_cache
@page_with_form
def stop_mail(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST stops it, since mail servers open links to scan them."""
    if (user_id := mail.user_id_of(token)) is None:
        raise Refusal(_("This link is incomplete. You can also stop mail in your settings."), 404)
    readers = Recipient.objects.filter(user=user_id, wants_mail=True)
    if request.method == "POST":
        readers.update(wants_mail=False)
    return render(request, "notifications/stop_mail.html", {"mail_is_on": readers.exists()})


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker serves only the pages below its own address, so this one is no static file."""
    return render(request, "notifications/service-worker.js", content_type="text/javascript")
