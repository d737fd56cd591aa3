"""The bell's own requests."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.views.helpers import for_users
from games.notifications.notices import close, close_seen
from games.personal.topic import html_for


@require_safe
@never_cache
def personal(request: HttpRequest) -> HttpResponse:
    """For a page without a socket. One whose visitor has logged out is emptied."""
    user_id, page = request.user.pk or 0, request.GET.get("page", "")
    close_seen({(user_id, page)})
    return HttpResponse(html_for(user_id, page))


@require_POST
@for_users
def dismiss(request: HttpRequest, user: User, notice_id: int) -> HttpResponse:
    close(user.notices.filter(pk=notice_id))
    return HttpResponse(status=204)
