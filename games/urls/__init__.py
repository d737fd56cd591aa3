from importlib.util import find_spec

from django.urls import include, path

PARTS = ("pages", "lobby", "table", "hints", "tutorial", "history", "review", "safety")

urlpatterns = [
    path("", include(f"games.urls.{part}")) for part in PARTS if find_spec(f"games.urls.{part}")
]
