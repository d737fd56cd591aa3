from django.urls import path

from games.matchmaking import views

urlpatterns = [
    path("play/people/", views.play_people, name="play_people"),
    path("play/people/agree/", views.agree, name="wait_agree"),
    path("play/people/cancel/", views.cancel, name="wait_cancel"),
    path("play/people/here/", views.still_here, name="wait_here"),
]
