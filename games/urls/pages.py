from django.urls import path

from games.views import pages

urlpatterns = [
    path("rules/", pages.rules, name="rules"),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
    path("favicon.ico", pages.favicon),
]
