"""Taking one's data away, and having it deleted."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.forms import OwnerForm
from accounts.models import User
from accounts.views.helpers import for_users, form_page
from games.history.downloads import EXPORT_LIMIT
from games.privacy.deletion import delete_own_account
from games.privacy.export import personal_data


@require_POST
@for_users
def export_data(request: HttpRequest, user: User) -> HttpResponse:
    EXPORT_LIMIT.spend(user)
    return JsonResponse(
        personal_data(user),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": 'attachment; filename="nimmt-data.json"'},
    )


@for_users
def delete_account(request: HttpRequest, user: User) -> HttpResponse:
    form = OwnerForm(request, user)
    if form.is_valid():
        with form.refusals():
            delete_own_account(user)
            auth.logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("/")
    return form_page("privacy/delete.html", form)
