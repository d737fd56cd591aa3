from django.urls import path

from games.views import account_data, moderation, reports

urlpatterns = [
    path("reports/", reports.own_reports, name="own_reports"),
    path("reports/message/<int:message_id>/", reports.report_message, name="report_message"),
    path("reports/message/<int:message_id>/hide/", moderation.hide_message, name="hide_message"),
    path("reports/player/<int:user_id>/", reports.report_player, name="report_player"),
    path("accounts/export/", account_data.export_data, name="export_data"),
    path("accounts/delete/", account_data.delete_account, name="delete_account"),
]
