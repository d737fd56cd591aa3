from django.urls import path

from games.lobby import options, views

urlpatterns = [
    path("tables/new/", options.create_table, name="create_table"),
    path("tables/new/preview/", options.preview_table, name="preview_table"),
    path("t/<str:code>/qr.svg", views.qr_code, name="table_qr"),
    path("t/<str:code>/options/", options.change_options, name="table_options"),
    path("t/<str:code>/join/", views.sit_down, name="table_join"),
    path("t/<str:code>/bots/", views.add_bots, name="table_add_bots"),
    path("t/<str:code>/seats/<int:seat_id>/level/", views.set_bot_level, name="table_bot_level"),
    path("t/<str:code>/seats/<int:seat_id>/remove/", views.remove_seat, name="table_remove"),
    path("t/<str:code>/readmit/<int:user_id>/", views.readmit, name="table_readmit"),
    path("t/<str:code>/lock/", views.set_locked, {"is_locked": True}, name="table_lock"),
    path("t/<str:code>/unlock/", views.set_locked, {"is_locked": False}, name="table_unlock"),
    path("t/<str:code>/ready/", views.agree, name="table_ready"),
    path("t/<str:code>/start/", views.start, name="table_start"),
    path("t/<str:code>/claim/", views.claim_seat, name="table_claim"),
    path("t/<str:code>/unclaim/", views.withdraw_claim, name="table_unclaim"),
]
