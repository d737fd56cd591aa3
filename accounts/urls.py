from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path
from django.views.i18n import set_language

app_name = "accounts"

urlpatterns = [
    path("signup/", LoginView.as_view(), name="signup"),
    path("login/", LoginView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("settings/", LoginView.as_view(), name="settings"),
    path("language/", set_language, name="language"),
]
