"""The operator's editing pages: they save only what was edited, and log it in words."""

import json
from contextlib import suppress
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpRequest, QueryDict
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models.sanctions import REASON_LENGTH
from games.admin.front import staff


class MergingForm(forms.ModelForm):  # type: ignore[type-arg]
    """A field that was not edited keeps what is stored now, not what the open page showed.

    The page sends back what it showed as `shown` (templates/admin/change_form.html).
    """

    # Fields whose values stay out of the audit log, which every moderator reads.
    unlogged: tuple[str, ...] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.conflicts: list[str] = []
        self.stored = {name: _plain(self[name].initial) for name in self.fields}
        shown = None
        with suppress(ValueError, RecursionError):
            shown = json.loads(self.data.get("shown", ""))
        if isinstance(shown, dict) and not self.instance._state.adding:
            self._merge(shown)

    @property
    def shown(self) -> str:
        return json.dumps(self.stored)

    def _merge(self, shown: dict[str, Any]) -> None:
        assert isinstance(self.data, QueryDict)
        self.data = data = self.data.copy()
        for name, stored in self.stored.items():
            if shown.get(name, stored) == stored:
                continue
            with suppress(forms.ValidationError):
                sent = _plain(self.fields[name].to_python(self[name].data))
                if sent == shown[name]:
                    exact = self[name].initial if isinstance(self[name].initial, str) else stored
                    data.setlist(name, exact if isinstance(exact, list) else [exact])
                elif sent != stored:
                    self.conflicts.append(name)

    def clean(self) -> dict[str, Any] | None:
        words = _("This became “%(value)s” while your page was open. Save again to replace it.")
        for name in self.conflicts:
            self.add_error(name, words % {"value": self._in_words(name, self[name].initial)})
        return super().clean()

    def save_changes(self, *also: str) -> None:
        """Only the columns that changed, so that a write of a moment ago stands too."""
        if self.instance._state.adding:
            self.instance.save()
        else:
            columns = {field.name for field in self.instance._meta.concrete_fields}
            self.instance.save(update_fields=columns & {*self.changed_data, *also})

    def changes(self) -> list[str]:
        return [self.change(name) for name in self.changed_data]

    def change(self, name: str) -> str:
        label = capfirst(self.fields[name].label)
        if name in self.unlogged:
            return _("%(field)s changed") % {"field": label}
        old, new = self[name].initial, self.cleaned_data[name]
        if isinstance(new, models.QuerySet):
            before, after = set(old or ()), set(new)
            added = sorted(f"+{each}" for each in after - before)
            removed = sorted(f"\N{MINUS SIGN}{each}" for each in before - after)
            return f"{label}: {', '.join(added + removed)}"
        if self.instance._state.adding:
            return f"{label}: {self._in_words(name, new)}"
        return f"{label}: {self._in_words(name, old)} → {self._in_words(name, new)}"

    def _in_words(self, name: str, value: Any) -> str:
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        if isinstance(value, datetime):
            return f"{value:%Y-%m-%d %H:%M %Z}"
        if isinstance(value, list):
            value = ", ".join(map(str, value))
        elif isinstance(field := self.fields[name], forms.TypedChoiceField):
            value = dict(field.choices)[value]  # type: ignore[arg-type]
        return "–" if value in (None, "") else Truncator(str(value)).chars(100)


def _plain(value: Any) -> str | list[str]:
    """As a form would send it, and equal for a stored value and its way through a page."""
    if isinstance(value, list):
        return sorted(str(each.pk) for each in value)
    if isinstance(value, datetime):
        return value.isoformat(timespec="minutes")
    return "" if value is None else str(value).replace("\r\n", "\n").strip()


def log(request: HttpRequest, action: str, parts: list[str], **fields: Any) -> None:
    audit.record(staff(request), action, Truncator("; ".join(parts)).chars(REASON_LENGTH), **fields)


class Editor(admin.ModelAdmin):  # type: ignore[type-arg]
    form = MergingForm
    logged_as: str

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if not change or form.has_changed():
            words = _("Changed “%(name)s”") if change else _("Created “%(name)s”")
            log(request, self.logged_as, [words % {"name": obj}, *form.changes()])
        form.save_changes()

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for thing in queryset:
            log(request, self.logged_as, [_("Deleted “%(name)s”") % {"name": thing}])
        return super().log_deletions(request, queryset)
