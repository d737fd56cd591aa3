from django.contrib import admin
from django.urls import include, path

handler500 = "nimmt_site.refusals.server_error"

urlpatterns = [
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("", include("games.urls")),
]
