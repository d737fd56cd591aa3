from django.urls import path

from games.history import downloads, views

urlpatterns = [
    path("matches/", views.matches, name="matches"),
    path("matches/records.zip", downloads.all_records, name="export_records"),
    path("matches/results.csv", downloads.all_results, name="export_results"),
    path("matches/uploads/", views.uploads, name="uploads"),
    path("matches/<slug:slug>/", views.match, name="match"),
    path("matches/<slug:slug>/record.json", downloads.record, name="match_record"),
    path("matches/<slug:slug>/replay/", views.replay, name="match_replay"),
    path("matches/<slug:slug>/highlights/", views.highlights, name="match_highlights"),
    path("matches/<slug:slug>/delete/", views.delete, name="upload_delete"),
]
