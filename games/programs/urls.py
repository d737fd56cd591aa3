from django.urls import path

from games.programs import views

urlpatterns = [
    path("ladder/", views.ladder, name="ladder"),
    path("programs/", views.own_programs, name="programs"),
    path("programs/<int:program_id>/name/", views.rename, name="program_name"),
    path("programs/<int:program_id>/token/", views.new_token, name="program_token"),
    path("programs/<int:program_id>/revoke/", views.revoke_token, name="program_revoke"),
    path("programs/<int:program_id>/delete/", views.delete, name="program_delete"),
    path("t/<str:code>/programs/", views.at_table, name="table_programs"),
    path("t/<str:code>/programs/<int:program_id>/", views.seat, name="table_add_program"),
]
