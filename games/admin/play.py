"""Tables, matches and tournaments. No page reads a match's state or log, which hold the hands."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.admin.cells import ago, tags
from games.admin.desk import Desk
from games.admin.front import site
from games.history.past import with_players
from games.models import Match, Table, Tournament
from games.moderation.actions import Case
from games.tables.names import player_names
from games.tournaments.names import names_of

MATCHES_SHOWN = 20


@admin.register(Table, site=site)
class TableAdmin(Desk):
    list_display = ("code", "host", "state", ago("active_at", _("Last active")))
    list_filter = ("status", "listed", "rated")
    list_select_related = ("host",)
    search_fields = ("code", "seats__user__name")
    ordering = ("-pk",)

    @admin.display(description=_("status"), ordering="status")
    def state(self, table: Table) -> str:
        return tags(
            table.get_status_display(), table.listed and _("public"), table.rated and _("rated")
        )

    def case(self, thing: Table) -> Case:
        return Case(table=thing)

    def facts(self, thing: Table) -> dict[str, Any]:
        return {
            "seats": thing.seats.select_related("user"),
            "matches": thing.matches.defer("state").order_by("-pk")[:MATCHES_SHOWN],
        }


@admin.register(Match, site=site)
class MatchAdmin(Desk):
    list_display = ("slug", "names", "outcome", ago("started_at", _("Started")))
    list_filter = ("status", "rated")
    search_fields = ("slug", "players__user__name")
    ordering = ("-pk",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        played_here = Match.objects.exclude(origin=Match.Origin.UPLOAD)
        return with_players(played_here.defer("state"))

    @admin.display(description=_("players"))
    def names(self, match: Match) -> str:
        return ", ".join(player_names(match.players.all()))

    @admin.display(description=_("status"), ordering="status")
    def outcome(self, match: Match) -> str:
        return tags(
            match.get_status_display(), match.rated and _("rated"), match.voided and _("void")
        )

    def case(self, thing: Match) -> Case:
        return Case(match=thing)

    def facts(self, thing: Match) -> dict[str, Any]:
        players = thing.players.all()
        return {"players": zip(players, player_names(players), strict=True)}


@admin.register(Tournament, site=site)
class TournamentAdmin(Desk):
    list_display = ("title", "state", ago("active_at", _("Last active")))
    list_filter = ("status",)
    search_fields = ("code", "name", "notice", "entrants__name")
    ordering = ("-pk",)

    @admin.display(description=_("tournament"), ordering="name")
    def title(self, tournament: Tournament) -> str:
        return tournament.name

    @admin.display(description=_("status"), ordering="status")
    def state(self, tournament: Tournament) -> str:
        return tags(tournament.get_status_display(), tournament.listed and _("public"))

    def case(self, thing: Tournament) -> Case:
        return Case(tournament=thing)

    def facts(self, thing: Tournament) -> dict[str, Any]:
        entrants = list(thing.entrants.select_related("user"))
        names = names_of(entrants)
        return {"entrants": [(entrant, names[entrant.pk]) for entrant in entrants]}
