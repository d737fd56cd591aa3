from django.urls import path

from games.tutorial import views

urlpatterns = [
    path("tutorial/", views.tutorial, name="tutorial"),
    path("tutorial/move/", views.tutorial_move, name="tutorial_move"),
]
