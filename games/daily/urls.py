from datetime import date

from django.urls import path, register_converter

from games.daily import views


class DayConverter:
    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


register_converter(DayConverter, "day")

urlpatterns = [
    path("daily/", views.page, name="daily"),
    path("daily/play/", views.play, name="daily_play"),
    path("daily/<day:day>/", views.page, name="daily_day"),
    path("daily/<day:day>/play/", views.play, name="daily_play_day"),
    path("daily/<day:day>/verdict/", views.verdict, name="daily_verdict"),
]
