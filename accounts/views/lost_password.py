"""Three ways back in: a mailed link, a recovery code, or a link from an admin."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.views import INTERNAL_RESET_SESSION_TOKEN, PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import throttle
from accounts.folding import fold
from accounts.forms import RecoveryForm, ResetForm
from accounts.redirects import public_address
from accounts.views.entry import admit
from accounts.views.helpers import form_page


@never_cache
def by_mail(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_ENABLED:
        return redirect("accounts:recover")
    form = PasswordResetForm(request.POST if request.method == "POST" else None, label_suffix="")
    sent = form.is_valid()
    if sent:
        throttle.spend("mail", request, fold(form.cleaned_data["email"]))
        form.save(
            request=request,
            extra_email_context={"origin": public_address(request, "/").rstrip("/")},
            subject_template_name="accounts/mail/reset_subject.txt",
            email_template_name="accounts/mail/reset_body.txt",
        )
    return render(request, "accounts/forgot.html", {"form": form, "sent": sent})


@never_cache
@sensitive_post_parameters()
def by_code(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request)
    if not form.is_valid():
        return form_page("accounts/recover.html", form)
    form.user.set_password(form.cleaned_data["new_password"])
    form.user.save(update_fields=["password"])
    messages.success(
        request, _("Your password is changed. That code is used up: get a new one in Settings.")
    )
    return admit(request, form.user)


class ByLink(PasswordResetConfirmView):
    form_class = ResetForm
    template_name = "accounts/reset.html"

    def form_valid(self, form: Any) -> HttpResponse:
        user = form.save()
        del self.request.session[INTERNAL_RESET_SESSION_TOKEN]
        messages.success(self.request, _("Your password is changed."))
        return admit(self.request, user)
