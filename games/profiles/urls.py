from django.urls import path

from games.profiles import tournaments, views

urlpatterns = [
    path("matches/tournaments/", tournaments.own_tournaments, name="own_tournaments"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("players/<int:user_id>/", views.profile, name="profile"),
]
