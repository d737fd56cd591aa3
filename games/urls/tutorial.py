from django.urls import path

from games.views.tutorial import tutorial, tutorial_move

urlpatterns = [
    path("tutorial/", tutorial, name="tutorial"),
    path("tutorial/move/", tutorial_move, name="tutorial_move"),
]
