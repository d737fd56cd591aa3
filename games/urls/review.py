from django.urls import path

from games.views import review

urlpatterns = [
    path("matches/<slug:slug>/review/", review.review, name="match_review"),
    path("matches/<slug:slug>/review/progress/", review.progress, name="review_progress"),
    path("matches/<slug:slug>/review/retry/", review.retry_from, name="review_retry"),
]
