from django.urls import path

from games.views import exports, history, profiles, replay, uploads

urlpatterns = [
    path("matches/", history.matches, name="matches"),
    path("matches/records.zip", exports.all_records, name="export_records"),
    path("matches/results.csv", exports.all_results, name="export_results"),
    path("matches/uploads/", uploads.uploads, name="uploads"),
    path("matches/<slug:slug>/", history.match, name="match"),
    path("matches/<slug:slug>/record.json", exports.record, name="match_record"),
    path("matches/<slug:slug>/replay/", replay.replay, name="match_replay"),
    path("matches/<slug:slug>/delete/", uploads.delete, name="upload_delete"),
    path("leaderboard/", profiles.leaderboard, name="leaderboard"),
    path("players/<int:user_id>/", profiles.profile, name="profile"),
]
