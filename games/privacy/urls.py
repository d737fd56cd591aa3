from django.urls import path

from games.privacy import views

urlpatterns = [
    path("accounts/export/", views.export_data, name="export_data"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
]
