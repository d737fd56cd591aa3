from django.urls import path

from games.personal import views

urlpatterns = [
    path("me/", views.personal, name="personal"),
    path("notices/<int:notice_id>/dismiss/", views.dismiss, name="dismiss_notice"),
]
