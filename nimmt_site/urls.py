from django.urls import include, path

from games.admin import site as admin_site

handler500 = "nimmt_site.refusals.server_error"

urlpatterns = [
    path("accounts/", include("accounts.urls")),
    path("admin/", admin_site.urls),
    path("", include("games.urls")),
]
