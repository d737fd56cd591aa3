from django.urls import path

from games.views import play, table

urlpatterns = [
    path("t/<str:code>/", table.table_page, name="table"),
    path("t/<str:code>/screen/", table.big_screen, name="table_screen"),
    path("t/<str:code>/frame/", table.table_frame, name="table_frame"),
    path("t/<str:code>/move/", play.move, name="table_move"),
    path("t/<str:code>/chat/", play.chat, name="table_chat"),
    path("t/<str:code>/leave/", play.leave, name="table_leave"),
    path("t/<str:code>/return/", play.take_seat_back, name="table_return"),
    path("t/<str:code>/seats/<int:seat_id>/cover/", play.hand_to_bot, name="table_cover"),
    path("t/<str:code>/pause/", play.pause, {"paused": True}, name="table_pause"),
    path("t/<str:code>/resume/", play.pause, {"paused": False}, name="table_resume"),
    path("t/<str:code>/rematch/", play.rematch, name="table_rematch"),
    path("t/<str:code>/reopen/", play.reopen_lobby, name="table_reopen"),
]
