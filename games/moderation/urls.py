from django.urls import path

from games.moderation import views

urlpatterns = [
    path("reports/", views.own_reports, name="own_reports"),
    path("reports/message/<int:message_id>/", views.report_message, name="report_message"),
    path("reports/message/<int:message_id>/hide/", views.hide_message, name="hide_message"),
    path("reports/player/<int:user_id>/", views.report_player, name="report_player"),
    path("reports/tournament/<str:code>/", views.report_tournament, name="report_tournament"),
]
