from django.urls import path

from games.tournaments import standings_views as views

urlpatterns = [
    path("tournaments/<str:code>/standings.csv", views.spreadsheet, name="tournament_csv"),
    path("tournaments/<str:code>/print/", views.printable, name="tournament_print"),
    path("tournaments/<str:code>/screen/", views.screen, name="tournament_screen"),
]
