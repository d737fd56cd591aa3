"""Users: a desk for moderators, and for operators Django's forms behind it."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group
from django.contrib.auth.password_validation import validate_password
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import audit, recovery, second_factor
from accounts.errors import Refusal
from accounts.forms import NewPasswordField
from accounts.models import User
from accounts.names import clean_name
from accounts.signals import announce_access_change
from games.admin.cells import ago, link_to_hand_on, tags
from games.admin.desk import Desk
from games.admin.editing import MergingForm, log
from games.admin.front import site, staff
from games.moderation.actions import Action, Case
from games.moderation.forms import DecisionForm
from games.privacy.deletion import delete_user
from games.tables.account_changes import unseat_everywhere

MATCHES_SHOWN = 10
ROLES = ("groups", "is_staff", "is_superuser")


class UserForm(MergingForm):
    unlogged = ("name", "email", "first_password")

    class Meta:
        model = User
        fields = ("name", "email", "is_active", *ROLES)
        widgets = {"groups": forms.CheckboxSelectMultiple}
        labels = {"is_superuser": _("Operator")}
        help_texts = {
            "groups": _("A member of a group becomes staff."),
            "is_staff": _("Staff may open the admin. Untick it to take every role away."),
            "is_superuser": _("An operator: may do everything, including making operators."),
        }

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if "name" not in self.changed_data:
            return name
        user = self.instance
        try:
            return clean_name(name, user if user.pk else None, for_program=user.is_program)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None

    def clean(self) -> dict[str, Any]:
        super().clean()
        chosen = self.cleaned_data
        if self.instance.is_staff and not chosen.get("is_staff"):
            self._take_roles_away()
        elif chosen.get("groups") or chosen.get("is_superuser"):
            self._imply("is_staff", value=True)
        if chosen.get("is_staff") and self.instance.is_guest:
            raise forms.ValidationError(_("A guest cannot be staff. They must sign up first."))
        if chosen.get("is_staff") and self.instance.is_program:
            raise forms.ValidationError(_("A program cannot be staff."))
        other_operators = User.objects.filter(~Q(pk=self.instance.pk), is_superuser=True)
        stays_operator = chosen.get("is_superuser") and chosen.get("is_active")
        if not stays_operator and not other_operators.filter(is_active=True).exists():
            raise forms.ValidationError(_("The site needs at least one operator."))
        return chosen

    def _take_roles_away(self) -> None:
        had = {*self.initial["groups"]}
        chosen = self.cleaned_data
        if {*chosen.get("groups", ())} - had or chosen["is_superuser"] > self.instance.is_superuser:
            self.add_error("is_staff", _("Only staff can be given a role."))
        else:
            self._imply("groups", value=Group.objects.none())
            self._imply("is_superuser", value=False)

    def _imply(self, name: str, *, value: Any) -> None:
        """Set a field as if the operator had, so that it is saved and logged."""
        self.cleaned_data[name] = value
        if self[name].initial != (value if isinstance(value, bool) else [*value]):
            if name not in self.changed_data:
                self.changed_data.append(name)
        elif name in self.changed_data:
            self.changed_data.remove(name)


class NewUserForm(UserForm):
    first_password = NewPasswordField(label=_("Password"))

    def clean_first_password(self) -> str:
        password: str = self.cleaned_data["first_password"]
        validate_password(password)
        self.instance.set_password(password)
        return password


@admin.register(User, site=site)
class UserAdmin(Desk):
    list_display = ("name", "role", ago("date_joined", _("joined")))
    list_filter = ("is_guest", "is_staff")
    search_fields = ("name", "username")
    ordering = ("-date_joined",)
    actions = ()

    @admin.display(description=_("role"))
    def role(self, user: User) -> str:
        return tags(
            user.is_guest and _("guest"),
            user.is_program and _("program"),
            _("operator") if user.is_superuser else user.is_staff and _("staff"),
            _("deleted") if user.deleted_at else not user.is_active and _("inactive"),
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return staff(request).is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # Whoever can edit users can make themselves an operator, so no lesser right will do.
        return staff(request).is_superuser and not (obj and obj.deleted_at)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        is_staff = obj is not None and (obj.is_staff or obj.is_superuser)
        return staff(request).is_superuser and not is_staff

    def get_urls(self) -> list[URLPattern]:
        edit = self.admin_site.admin_view(self.changeform_view)
        return [path("<object_id>/edit/", edit, name="accounts_user_edit"), *super().get_urls()]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not staff(request).is_superuser:
            raise Refusal(_("Only operators can do that."), status=403)
        return super().changeform_view(request, *args, **kwargs)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        return UserForm if obj else NewUserForm

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        name, *others = UserForm.Meta.fields
        return [name, *others] if obj else [name, "first_password", *others]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            obj.take_name(obj.name)
        roles = [form.change(name) for name in ROLES if name in form.changed_data]
        parts = form.changes() if change else [gettext("Created"), *roles]
        form.save_changes(*["username"] * ("name" in form.changed_data))
        if parts:
            log(request, Action.CHANGE_USER, parts, subject=obj)
        if not obj.is_active:
            unseat_everywhere(obj.pk)
        announce_access_change(obj.pk)

    def _skip_djangos_log(self, *args: Any, **kwargs: Any) -> Any:
        """The audit log has it. Django's log would keep the name after the user's deletion."""

    log_addition = log_change = log_deletions = _skip_djangos_log

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        protected = [str(user) for user in objs if not self.has_delete_permission(request, user)]
        return [str(user) for user in objs], {_("users"): len(objs)}, set(), protected

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        audit.record(staff(request), Action.DELETE_USER, f"Deleted user {obj.pk}.")
        delete_user(obj)

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)

    def case(self, thing: User) -> Case:
        return Case(thing)

    def offered(self, actor: User, thing: User) -> list[Action]:
        may_link = actor.is_superuser and not (
            thing.is_guest or thing.is_program or thing.deleted_at
        )
        return super().offered(actor, thing) + [Action.PASSWORD_LINK] * may_link

    def facts(self, thing: User) -> dict[str, Any]:
        played = thing.played.select_related("match").defer("match__state").order_by("-pk")
        return {"played": played[:MATCHES_SHOWN], "second_factor": second_factor.is_on(thing)}

    def carry_out(self, request: HttpRequest, thing: User, form: DecisionForm) -> HttpResponse:
        if form.cleaned_data["action"] != Action.PASSWORD_LINK:
            return super().carry_out(request, thing, form)
        if Action.PASSWORD_LINK not in self.offered(staff(request), thing):
            raise Refusal(_("Only operators can make a password link, and only for an account."))
        audit.record(staff(request), Action.PASSWORD_LINK, form.cleaned_data["reason"], thing)
        context = {
            **self.admin_site.each_context(request),
            "title": _("Password link for %(name)s") % {"name": thing.name},
            **link_to_hand_on(request, recovery.password_link(thing)),
        }
        return render(request, "admin/password_link.html", context)
