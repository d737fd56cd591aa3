from django.urls import path

from games.live import aids, views

urlpatterns = [
    path("t/<str:code>/", views.table_page, name="table"),
    path("t/<str:code>/screen/", views.big_screen, name="table_screen"),
    path("t/<str:code>/frame/", views.table_frame, name="table_frame"),
    path("t/<str:code>/move/", views.move, name="table_move"),
    path("t/<str:code>/cheapest-row/", views.cheapest_row, name="table_cheapest_row"),
    path("t/<str:code>/chat/", views.chat, name="table_chat"),
    path("t/<str:code>/leave/", views.leave, name="table_leave"),
    path("t/<str:code>/return/", views.take_seat_back, name="table_return"),
    path("t/<str:code>/seats/<int:seat_id>/cover/", views.hand_to_bot, name="table_cover"),
    path("t/<str:code>/pause/", views.pause, {"paused": True}, name="table_pause"),
    path("t/<str:code>/resume/", views.pause, {"paused": False}, name="table_resume"),
    path("t/<str:code>/rematch/", views.rematch, name="table_rematch"),
    path("t/<str:code>/reopen/", views.reopen_lobby, name="table_reopen"),
    path("t/<str:code>/hint/", aids.hint, name="table_hint"),
    path("t/<str:code>/tracker/", aids.tracker, name="table_tracker"),
    path("t/<str:code>/specials/<slug:special>/", aids.special_form, name="table_special"),
]
