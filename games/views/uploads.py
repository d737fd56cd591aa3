"""Bringing a record from elsewhere."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import throttle
from accounts.errors import Refusal
from accounts.guests import ensure_user
from games.actions.uploads import delete_upload, store_upload
from games.forms.upload import UploadForm
from games.presenters.results import Result
from games.queries.history import matches_with_ids, uploads_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def uploads(request: HttpRequest) -> HttpResponse:
    form, status = UploadForm(), 200
    if request.method == "POST":
        throttle.spend("upload", request)
        form, status = UploadForm(request.POST, request.FILES), 400
        try:
            if form.is_valid():
                return redirect(store_upload(ensure_user(request), form.record))
        except Refusal as refusal:
            # On the form, so that a record typed by hand is not lost.
            form.add_error(None, refusal.message)
            status = refusal.status
    kept = matches_with_ids(uploads_of(request.user.pk)) if request.user.pk else []
    context = {"form": form, "results": [Result(past) for past in kept]}
    return render(request, "matches/uploads.html", context, status=status)


@require_POST
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    delete_upload(request.user.pk, slug)
    messages.success(request, _("The upload is deleted."))
    return redirect("uploads")
