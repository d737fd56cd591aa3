from django.urls import path

from games.review import views

urlpatterns = [
    path("matches/<slug:slug>/review/", views.review, name="match_review"),
    path("matches/<slug:slug>/review/progress/", views.progress, name="review_progress"),
    path("matches/<slug:slug>/review/split/", views.own_split, name="review_split"),
    path("matches/<slug:slug>/review/retry/", views.retry_from, name="review_retry"),
]
