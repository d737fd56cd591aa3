from django.urls import path

from games.friends import views

urlpatterns = [
    path("friends/", views.page, name="friends"),
    path("friends/lists/", views.lists, name="friend_lists"),
    path("friends/settings/", views.save_settings, name="friend_settings"),
    path("friends/table/", views.open_table, name="friends_table"),
    path("players/<int:user_id>/follow/", views.follow, name="follow"),
    path("players/<int:user_id>/unfollow/", views.unfollow, name="unfollow"),
    path("matches/<slug:slug>/players/", views.at_results, name="match_players"),
    path("t/<str:code>/friends/", views.at_table, name="table_friends"),
    path("t/<str:code>/invite/", views.invite, name="table_invite"),
    path("invitations/<int:notice_id>/accept/", views.accept, name="accept_invitation"),
    path("invitations/<int:notice_id>/decline/", views.decline, name="decline_invitation"),
]
