"""Three ways back in: a mailed link, a recovery code, or a link from an admin."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import INTERNAL_RESET_SESSION_TOKEN, PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.forms import MailForm, RecoveryForm, ResetForm
from accounts.reset_mail import send_password_link
from accounts.views.entry import admit
from accounts.views.helpers import form_page


@never_cache
def by_mail(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_ENABLED:
        return redirect("accounts:recover")
    form = MailForm(request)
    if form.is_valid():
        with form.refusals():
            send_password_link(request, form.cleaned_data["email"])
    return form_page("accounts/forgot.html", form, sent=form.is_valid())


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
    return admit(request, form)


class ByLink(PasswordResetConfirmView):
    template_name = "accounts/reset.html"

    def get_form(self, form_class: Any = None) -> ResetForm:
        return ResetForm(self.request, self.user)

    def form_valid(self, form: Any) -> HttpResponse:
        form.save()
        del self.request.session[INTERNAL_RESET_SESSION_TOKEN]
        messages.success(self.request, _("Your password is changed."))
        return admit(self.request, form)
