from django.urls import path
from django.views.i18n import set_language

from accounts.views import conduct, entry, lost_password, settings

app_name = "accounts"

urlpatterns = [
    path("signup/", entry.signup, name="signup"),
    path("login/", entry.login, name="login"),
    path("login/code/", entry.login_code, name="login_code"),
    path("logout/", entry.logout, name="logout"),
    path("forgot/", lost_password.by_mail, name="forgot"),
    path("recover/", lost_password.by_code, name="recover"),
    path("reset/<uidb64>/<token>/", lost_password.ByLink.as_view(), name="reset"),
    path("language/", set_language, name="language"),
    path("settings/", settings.overview, name="settings"),
    path("name/", settings.change_name, name="name"),
    path("email/", settings.change_email, name="email"),
    path("password/", settings.change_password, name="password"),
    path("recovery-code/", settings.recovery_code, name="recovery_code"),
    path("second-factor/", settings.switch_second_factor, name="second_factor"),
    path("block/<int:user_id>/", conduct.block, name="block"),
    path("unblock/<int:user_id>/", conduct.unblock, name="unblock"),
    path("sanctions/", conduct.own_sanctions, name="sanctions"),
    path("sanctions/<int:sanction_id>/appeal/", conduct.appeal, name="appeal"),
    path("read/", conduct.mark_read, name="mark_read"),
]
