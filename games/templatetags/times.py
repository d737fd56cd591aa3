"""Times that static/js/site/local-time.js rewrites in the reader's own zone."""

from datetime import datetime

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html

register = template.Library()

# For a browser without scripts.
IN_UTC = {"moment": "DATETIME_FORMAT", "day": "DATE_FORMAT", "month": "YEAR_MONTH_FORMAT"}


@register.filter
def local(when: datetime, style: str = "moment") -> str:
    words = date_format(when, IN_UTC[style]) + " UTC" * (style == "moment")
    return format_html(
        '<time datetime="{}" data-local="{}">{}</time>', when.isoformat(), style, words
    )
