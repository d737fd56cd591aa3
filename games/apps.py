from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        for receivers in (
            "games.tables.account_changes",
            "games.tournaments.account_changes",
            "games.scorepad.account_changes",
            "games.scorepad.topic",
            "games.daily.receivers",
            "games.lobby.strip",
            "games.matchmaking.actions",
            "games.matchmaking.strip",
            "games.puzzles.account_changes",
            "games.puzzles.own",
            "games.moderation.reports",
            "games.live.announcer",
            "games.review.on_results",
            "games.home.topic",
            "games.notifications.account_changes",
            "games.personal.topic",
            "games.friends.account_changes",
            "games.friends.lists",
            "games.friends.strip",
            "games.programs.lobby",
            "games.tournaments.receivers",
            "games.tournaments.topic",
        ):
            import_module(receivers)
