from django.urls import path

from games.profiles import views

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("players/<int:user_id>/", views.profile, name="profile"),
]
