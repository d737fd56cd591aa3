from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import reswap, retarget

from accounts.errors import MembersOnly, Refusal, TooFast
from accounts.htmx import HtmxRequest
from accounts.models import User
from accounts.redirects import local_path

API = "/api/"


class RefusalMiddleware(MiddlewareMixin):
    """Show an uncaught `Refusal` as a page, or as a toast if HTMX asked."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """The API's errors have one form, even those of Django and of the router."""
        is_error = response.status_code >= 400 and request.path.startswith(API)
        if not is_error or isinstance(response, JsonResponse):
            return response
        answer = as_json(Refusal(f"{response.reason_phrase}.", response.status_code))
        for name in {"Allow", "Retry-After"} & response.headers.keys():
            answer[name] = response[name]
        return answer

    def process_exception(self, request: HtmxRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        if isinstance(error, MembersOnly) and request.method == "GET" and not request.htmx:
            return redirect_to_login(request.get_full_path())
        if request.htmx:
            response = toast(error)
        else:
            context = {"refusal": error, "back": _page_before(request)}
            response = render(request, "accounts/refusal.html", context, status=error.status)
        if isinstance(error, TooFast):
            response["Retry-After"] = error.retry_after
        return response


def toast(refusal: Refusal) -> HttpResponse:
    text = render_to_string("accounts/parts/refusal_toast.html", {"refusal": refusal})
    return reswap(retarget(HttpResponse(text, status=refusal.status), "#toasts"), "beforeend")


def as_json(refusal: Refusal) -> JsonResponse:
    error = {"error": refusal.code, "message": refusal.message}
    response = JsonResponse(error, status=refusal.status)
    if isinstance(refusal, TooFast):
        response["Retry-After"] = refusal.retry_after
    elif refusal.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def _page_before(request: HttpRequest) -> str:
    referrer = request.headers.get("Referer", "")
    here = request.build_absolute_uri("/")
    return local_path(referrer[len(here) - 1 :]) if referrer.startswith(here) else ""


class LastSeenMiddleware(MiddlewareMixin):
    """Once a day, note a visit and renew the session: a guest who keeps coming is kept."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        today = timezone.localdate()
        # A request that never asked who is there, such as a health check, stays free of queries.
        user = request.user if request.session.accessed else None
        if isinstance(user, User) and user.last_seen < today:
            User.objects.filter(pk=user.pk).update(last_seen=today)
            request.session.modified = True
        return response
