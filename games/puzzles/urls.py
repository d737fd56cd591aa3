from django.urls import path

from games.puzzles import views

urlpatterns = [
    path("puzzles/", views.puzzles, name="puzzles"),
    path("puzzles/run/", views.run, name="puzzle_run"),
    path("puzzles/own/", views.own_puzzles, name="own_puzzles"),
    path("puzzles/own/<int:pk>/", views.own_puzzle, name="own_puzzle"),
    path("puzzles/<slug:puzzle_id>/", views.puzzle, name="puzzle"),
]
