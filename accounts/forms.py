from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import membership, recovery, second_factor, throttle
from accounts.errors import Refusal
from accounts.folding import fold
from accounts.models import User
from accounts.names import clean_name

TYPED_LENGTH = 200


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        attrs = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
        widget = forms.TextInput(attrs)
        super().__init__(label=_("Name"), max_length=TYPED_LENGTH, widget=widget, **options)


class PasswordField(forms.CharField):
    def __init__(self, autocomplete: str = "current-password", **options: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": autocomplete})
        super().__init__(max_length=TYPED_LENGTH, strip=False, widget=widget, **options)


class NewPasswordField(PasswordField):
    def __init__(self, **options: Any) -> None:
        super().__init__("new-password", help_text=_("At least 8 characters."), **options)


def email_field() -> forms.EmailField:
    with_mail = _("Used only to reset a lost password. No other player sees it.")
    without_mail = _("This site sends no mail at present, so you can leave it empty.")
    return forms.EmailField(
        label=_("Email address (optional)"),
        help_text=with_mail if settings.MAIL_ENABLED else without_mail,
        max_length=254,
        required=False,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class RefusingForm(forms.Form):
    """A form that shows a `Refusal` beside its fields, so that what was typed is not lost."""

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        self.request = request
        self.label_suffix = ""
        self.status = 200

    @contextmanager
    def refusals(self, field: str | None = None) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.add_error(field, refusal.message)
            # Like any form with a mistake in it, but for "try later", which programs look for.
            self.status = refusal.status if refusal.status in (429, 503) else 200

    def check_new_password(self, field: str, user: User) -> None:
        if field in self.cleaned_data:
            try:
                validate_password(self.cleaned_data[field], user)
            except forms.ValidationError as error:
                self.add_error(field, error)


class NameForm(RefusingForm):
    username = NameField(help_text=_("Other players see this name."))

    def clean(self) -> None:
        owner = self.request.user if isinstance(self.request.user, User) else None
        if "username" in self.cleaned_data:
            with self.refusals("username"):
                self.cleaned_data["username"] = clean_name(self.cleaned_data["username"], owner)


class SignupForm(NameForm):
    password = NewPasswordField(label=_("Password"))
    email = email_field()

    def clean(self) -> None:
        super().clean()
        self.check_new_password("password", User(name=self.cleaned_data.get("username", "")))


class InvitationForm(forms.Form):
    invitation = forms.CharField(
        label=_("Invitation code"),
        max_length=TYPED_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )

    def clean_invitation(self) -> str:
        code: str = self.cleaned_data["invitation"]
        try:
            membership.require_invitation(code)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        return code


class EntryForm(RefusingForm):
    """A way into an account. A guest who takes it brings their matches, unless they say no."""

    user: User

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        if isinstance(request.user, User) and request.user.is_guest:
            label = _("I am not %(name)s: do not add this guest's matches to my account")
            self.fields["leave_guest"] = forms.BooleanField(
                label=label % {"name": request.user.name}, required=False
            )

    @property
    def keeps_guest(self) -> bool:
        return not self.cleaned_data.get("leave_guest")


class LoginForm(EntryForm):
    username = NameField()
    password = PasswordField(label=_("Password"))

    def clean(self) -> None:
        if self.errors:
            return
        name, password = self.cleaned_data["username"], self.cleaned_data["password"]
        with self.refusals():
            user = authenticate(self.request, username=name, password=password)
            if user is None:
                raise Refusal(_("That name and password do not match an account."))
            self.user = user


class OwnerForm(RefusingForm):
    """For changes that someone at an unattended browser must not be able to make."""

    password = PasswordField(label=_("Your current password"))

    def __init__(self, request: HttpRequest, user: User, **options: Any) -> None:
        super().__init__(request, **options)
        self.user = user
        if user.is_guest:
            del self.fields["password"]

    def clean(self) -> None:
        if password := self.cleaned_data.get("password"):
            with self.refusals("password"):
                if not authenticate(self.request, username=self.user.username, password=password):
                    raise Refusal(_("That is not your current password."))


class EmailForm(OwnerForm):
    email = email_field()
    field_order = ("email", "password")


class ChangePasswordForm(OwnerForm):
    new_password = NewPasswordField(label=_("New password"))

    def clean(self) -> None:
        super().clean()
        self.check_new_password("new_password", self.user)


class NewRecoveryCodeForm(OwnerForm):
    """It says which code it replaces, so that a reload, however late, cancels none."""

    replaces = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, request: HttpRequest, user: User) -> None:
        self.current = recovery.mark_of_code(user)
        super().__init__(request, user, initial={"replaces": self.current})

    def clean(self) -> None:
        if self.cleaned_data.get("replaces") not in ("", self.current):
            message = _("This page was sent before. The code that you got last is not replaced.")
            raise Refusal(message, status=409)
        super().clean()


class MailForm(RefusingForm):
    email = forms.EmailField(
        label=_("Email address"), max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )


class CodeForm(RefusingForm):
    code = forms.CharField(
        label=_("Code from your authenticator app"),
        max_length=12,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )

    def accepts(self, user: User) -> bool:
        if self.is_valid():
            with self.refusals("code"):
                second_factor.require_code(user, self.cleaned_data["code"])
        return self.is_valid()


class OwnerCodeForm(OwnerForm, CodeForm):
    pass


class RecoveryForm(EntryForm):
    username = NameField()
    code = forms.CharField(
        label=_("Recovery code"),
        max_length=TYPED_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )
    new_password = NewPasswordField(label=_("New password"))

    def clean(self) -> None:
        self.check_new_password("new_password", User(name=self.cleaned_data.get("username", "")))
        if self.errors:
            return
        name = self.cleaned_data["username"]
        with self.refusals():
            user = recovery.owner_of_code(name, self.cleaned_data["code"])
            # No count bars the right code: it cannot be guessed, and it is the way past a lock-out.
            if user is None:
                throttle.RECOVERY.spend(self.request, fold(name))
                raise Refusal(_("That name and recovery code do not match an account."))
            self.user = user


class ResetForm(EntryForm):
    """The form that Django's reset view expects, with one password field like sign-up."""

    new_password = NewPasswordField(label=_("New password"))

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(request)
        self.user = user

    def clean_new_password(self) -> str:
        password: str = self.cleaned_data["new_password"]
        validate_password(password, self.user)
        return password

    def save(self) -> None:
        self.user.set_password(self.cleaned_data["new_password"])
        self.user.save(update_fields=["password"])


class AppealForm(RefusingForm):
    text = forms.CharField(
        label=_("Why should it be lifted?"),
        help_text=_("A moderator reads this. You can appeal against each sanction once."),
        max_length=2000,
        widget=forms.Textarea({"rows": 5}),
    )
