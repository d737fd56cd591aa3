from django.urls import URLPattern, URLResolver, include, path

from games.tournaments import organiser_views as organiser
from games.tournaments import standings_views, views

entrant = [
    path("", organiser.entrant_page, name="tournament_entrant"),
    path("status/", organiser.set_status, name="tournament_entrant_status"),
    path("cover/", organiser.hand_to_bot, name="tournament_cover"),
    path("free/", organiser.free_place, name="tournament_free_place"),
    path("remove/", organiser.remove, name="tournament_remove"),
]

table = [
    path("", organiser.table_page, name="tournament_table"),
    path("void/", organiser.set_voided, {"voided": True}, name="tournament_void"),
    path("restore/", organiser.set_voided, {"voided": False}, name="tournament_restore"),
]

tournament: list[URLPattern | URLResolver] = [
    path("", views.page, name="tournament"),
    path("parts/<slug:name>/", views.part, name="tournament_part"),
    path("qr.svg", views.qr_code, name="tournament_qr"),
    path("rounds/", views.rounds, name="tournament_rounds"),
    path("standings.csv", standings_views.spreadsheet, name="tournament_csv"),
    path("print/", standings_views.printable, name="tournament_print"),
    path("screen/", standings_views.screen, name="tournament_screen"),
    path("join/", views.join, name="tournament_join"),
    path("status/", views.set_own_status, name="tournament_status"),
    path("organise/<slug:key>/", organiser.become_organiser, name="tournament_organise"),
    path("options/", organiser.options_page, name="tournament_options"),
    path("new-link/", organiser.renew_key, name="tournament_new_link"),
    path("plan/", organiser.plan_round, name="tournament_plan"),
    path("swap/", organiser.swap, name="tournament_swap"),
    path("start/", organiser.start_round, name="tournament_start"),
    path("end-round/", organiser.end_round, name="tournament_end_round"),
    path("end/", organiser.end_tournament, name="tournament_end"),
    path("pause/", organiser.set_paused, {"paused": True}, name="tournament_pause"),
    path("resume/", organiser.set_paused, {"paused": False}, name="tournament_resume"),
    path("notice/", organiser.set_notice, name="tournament_notice"),
    path("names/", organiser.add_names, name="tournament_names"),
    path("bots/", organiser.add_bots, name="tournament_bots"),
    path("entrants/<int:entrant_id>/", include(entrant)),
    path("tables/<int:table_id>/", include(table)),
]

urlpatterns = [
    path("tournaments/new/", views.create, name="create_tournament"),
    path("tournaments/<str:code>/", include(tournament)),
]
