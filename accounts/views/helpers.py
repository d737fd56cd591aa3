"""What the views of people's pages share."""

from collections.abc import Callable
from functools import wraps
from io import BytesIO
from typing import Any, Concatenate

import segno
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.errors import Refusal
from accounts.forms import RefusingForm
from accounts.htmx import HtmxRequest
from accounts.models import User
from accounts.redirects import next_url, public_address
from accounts.repeats.middleware import changed_nothing
from accounts.standing import require_may_browse

View = Callable[..., HttpResponse]
UserView = Callable[Concatenate[HtmxRequest, User, ...], HttpResponse]

page_with_form = require_http_methods(["GET", "HEAD", "POST"])


def for_users(view: UserView) -> View:
    """Pass the logged-in account or guest to a private view; send anyone else to log in."""

    @wraps(view)
    def checked(request: HtmxRequest, **path_values: Any) -> HttpResponse:
        if not isinstance(request.user, User):
            return redirect_to_login(request.get_full_path())
        response = view(request, request.user, **path_values)
        add_never_cache_headers(response)
        return response

    return checked


def for_accounts(view: UserView) -> View:
    @wraps(view)
    def checked(request: HtmxRequest, user: User, **path_values: Any) -> HttpResponse:
        if user.is_guest:
            raise Refusal(_("Guests have no password or email address. Sign up first."), 403)
        return view(request, user, **path_values)

    return for_users(checked)


def visible_person(viewer: User, user_id: int) -> User:
    """For a page that shows the name behind an id."""
    require_may_browse(viewer)
    return get_object_or_404(User, pk=user_id, deleted_at=None)


def form_page(template: str, form: RefusingForm, home: str = "", **context: Any) -> HttpResponse:
    """`home` is where the form leads if the visitor was on their way to nowhere."""
    if form.errors:
        changed_nothing(form.request)
    context |= {"form": form, "next": next_url(form.request) or home}
    return render(form.request, template, context, status=form.status)


def qr_picture(request: HttpRequest, path: str) -> HttpResponse:
    """The link to a page, at the address by which other devices reach the site."""
    picture = BytesIO()
    code = segno.make_qr(public_address(request, path), error="m")
    code.save(picture, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")
