from django.urls import path

from games.notifications import views

urlpatterns = [
    path("notices/settings/", views.notice_settings, name="notice_settings"),
    path("notices/push/on/", views.push_on, name="push_on"),
    path("notices/push/off/", views.push_off, name="push_off"),
    path("notices/mail/", views.switch_mail, name="switch_mail"),
    path("notices/stop/<str:token>/", views.stop_mail, name="stop_mail"),
    path("service-worker.js", views.service_worker, name="service_worker"),
]
