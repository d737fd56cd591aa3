from django.urls import include, path

from games import pages
from games.api.routes import api, unknown_route

urlpatterns = [
    path("", include("games.home.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.matchmaking.urls")),
    path("", include("games.live.urls")),
    path("", include("games.tutorial.urls")),
    path("", include("games.tournaments.urls")),
    path("", include("games.daily.urls")),
    path("", include("games.scorepad.urls")),
    path("", include("games.puzzles.urls")),
    path("", include("games.friends.urls")),
    path("", include("games.profiles.urls")),
    path("", include("games.history.urls")),
    path("", include("games.review.urls")),
    path("", include("games.moderation.urls")),
    path("", include("games.privacy.urls")),
    path("", include("games.personal.urls")),
    path("", include("games.notifications.urls")),
    path("", include("games.programs.urls")),
    path("api/", api.urls),
    path("api/<path:rest>", unknown_route, name="api_unknown"),
    path("rules/", pages.rules, name="rules"),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
    path("favicon.ico", pages.favicon),
]
