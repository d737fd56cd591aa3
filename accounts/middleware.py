from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import reswap, retarget

from accounts.errors import Refusal, TooFast
from accounts.models import User


class RefusalMiddleware(MiddlewareMixin):
    """Show an uncaught `Refusal` as a page, or as a toast if HTMX asked."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        as_toast = request.headers.get("HX-Request") == "true"
        template = "accounts/parts/refusal_toast.html" if as_toast else "accounts/refusal.html"
        response = render(request, template, {"refusal": error}, status=error.status)
        if as_toast:
            reswap(retarget(response, "#toasts"), "beforeend")
        if isinstance(error, TooFast):
            response["Retry-After"] = error.retry_after
        return response


class LastSeenMiddleware(MiddlewareMixin):
    """Once a day, note a visit and renew the session: a guest who keeps coming is kept."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        today = timezone.localdate()
        if isinstance(request.user, User) and request.user.last_seen < today:
            User.objects.filter(pk=request.user.pk).update(last_seen=today)
            request.session.modified = True
        return response
