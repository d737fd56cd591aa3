from django.urls import path

from games.views import review

urlpatterns = [
    path("matches/<slug:slug>/review/", review.review, name="match_review"),
]
