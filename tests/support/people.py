"""Browsers without a browser: test clients that are somebody."""

from html import unescape

from django.contrib.auth import get_user
from django.test import Client

from accounts.models import SitePolicy

PASSWORD = "six takes the row"


def client_of(user, **options):
    client = Client(**options)
    client.force_login(user)
    return client


def log_in(client, name, password=PASSWORD, **more):
    return client.post("/accounts/login/", {"username": name, "password": password, **more})


def sign_up(client, name, password=PASSWORD, query="", **more):
    return client.post(
        f"/accounts/signup/{query}", {"username": name, "password": password, **more}
    )


def who(client):
    """The user that the client's next request would be, or None."""
    user = get_user(client)
    return user if user.is_authenticated else None


def text(response):
    return " ".join(unescape(response.content.decode()).split())


def set_policy(**choices):
    SitePolicy.objects.update_or_create(pk=1, defaults=choices)
