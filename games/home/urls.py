from django.urls import path

from games.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("play/", views.play_against_bots, name="play_against_bots"),
    path("join/", views.join_by_code, name="join_by_code"),
    path("tables/", views.home_tables, name="home_tables"),
]
