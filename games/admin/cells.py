"""Small pieces that several pages of the admin show."""

from typing import Any

import segno
from django.contrib import admin
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html_join

from accounts.redirects import is_local_only, public_address


def ago(field: str, heading: Any) -> Any:
    """A column that gives a time as a span: the server does not know the reader's time zone."""

    @admin.display(description=heading, ordering=field)
    def time(thing: Any) -> str:
        return render_to_string("admin/parts/ago.html", {"time": getattr(thing, field)})

    return time


def tags(*labels: object) -> str:
    """The labels that are not false, each as a tag."""
    return format_html_join(" ", '<span class="tag">{}</span>', zip(filter(None, labels)))


def link_to_hand_on(request: HttpRequest, path: str) -> dict[str, Any]:
    """The context of admin/parts/link.html."""
    link = public_address(request, path)
    qr_code = segno.make_qr(link).svg_inline(light="#fff", omitsize=True)
    return {"link": link, "qr_code": qr_code, "local_only": is_local_only(link)}
