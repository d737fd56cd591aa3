from django.urls import path

from games.views import aids

urlpatterns = [
    path("t/<str:code>/hint/", aids.hint, name="table_hint"),
    path("t/<str:code>/tracker/", aids.tracker, name="table_tracker"),
    path("t/<str:code>/specials/<slug:special>/", aids.special_form, name="table_special"),
]
