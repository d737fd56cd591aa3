from django.urls import path

from games.views import home, lobby, options

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.play_against_bots, name="play_against_bots"),
    path("join/", home.join_by_code, name="join_by_code"),
    path("tables/", home.home_tables, name="home_tables"),
    path("tables/new/", options.create_table, name="create_table"),
    path("tables/new/preview/", options.preview_table, name="preview_table"),
    path("t/<str:code>/qr.svg", lobby.qr_code, name="table_qr"),
    path("t/<str:code>/options/", options.change_options, name="table_options"),
    path("t/<str:code>/join/", lobby.sit_down, name="table_join"),
    path("t/<str:code>/bots/", lobby.add_bots, name="table_add_bots"),
    path("t/<str:code>/seats/<int:seat_id>/level/", lobby.set_bot_level, name="table_bot_level"),
    path("t/<str:code>/seats/<int:seat_id>/remove/", lobby.remove_seat, name="table_remove"),
    path("t/<str:code>/readmit/<int:user_id>/", lobby.readmit, name="table_readmit"),
    path("t/<str:code>/lock/", lobby.set_locked, {"is_locked": True}, name="table_lock"),
    path("t/<str:code>/unlock/", lobby.set_locked, {"is_locked": False}, name="table_unlock"),
    path("t/<str:code>/ready/", lobby.agree, name="table_ready"),
    path("t/<str:code>/start/", lobby.start, name="table_start"),
]
