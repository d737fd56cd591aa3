from django.urls import path

from games.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("play/", views.play_against_bots, name="play_against_bots"),
    path("play/bots/", views.choose_bots, name="choose_bots"),
    path("crowd/", views.home_crowd, name="home_crowd"),
    path("join/", views.join_by_code, name="join_by_code"),
    path("tables/", views.home_tables, name="home_tables"),
]
