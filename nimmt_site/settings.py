"""Django's settings, from the environment. docs/settings.md describes every variable."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from nimmt_site import data_folder, environment, logs, services, translations

DAY = 24 * 60 * 60

environment.refuse_misspelled_names()

# A wheel carries templates, static files and translations inside this package.
PACKAGE_DIR = Path(__file__).resolve().parent
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = data_folder.prepare()
CACHE_DIR = data_folder.prepare_cache(DATA_DIR)

DEBUG = environment.switch("NIMMT_DEBUG", False)
SECRET_KEY = data_folder.secret_key(DATA_DIR)

# Games

# Fail a write under a table's lock that is not published. It makes every move a little dearer.
CHECK_PUBLISHING = DEBUG
BOT_PAUSE = environment.number("NIMMT_BOT_PAUSE", 0.6, low=0, high=60)
BOT_THREADS = environment.whole_number(
    "NIMMT_BOT_THREADS", max(1, (os.cpu_count() or 1) - 1), low=1, high=1024
)
BOTS_IN_WEB = environment.switch("NIMMT_BOTS_IN_WEB", True)
MAX_TABLES = environment.whole_number("NIMMT_MAX_TABLES", 200, low=0, high=1_000_000)

# Django

INSTALLED_APPS = [
    "accounts",
    "games",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "django_otp",
    "django_otp.plugins.otp_totp",
]
MIDDLEWARE = [
    "django_htmx.middleware.HtmxMiddleware",  # First, since any error page may ask it.
    "django.middleware.security.SecurityMiddleware",
    "nimmt_site.compression.CompressionMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.repeats.middleware.KeepAnswersMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "accounts.middleware.LastSeenMiddleware",
    "accounts.middleware.RefusalMiddleware",
    "nimmt_site.refusals.RequestLimitsMiddleware",
    "accounts.repeats.middleware.AnswerRepeatsMiddleware",
]
ROOT_URLCONF = "nimmt_site.urls"
ASGI_APPLICATION = "nimmt_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["accounts.repeats.tags", "nimmt_site.url_tag"],
            "libraries": {"friends": "games.friends.tags"},
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context.site",
                "games.personal.topic.context",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "nimmt_site.static_files.VersionedStorage"},
}

DATABASES = {"default": services.database(DATA_DIR)}
DATABASE_TIMEOUT = environment.number("NIMMT_DATABASE_TIMEOUT", 10, low=1, high=3600)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = environment.text("REDIS_URL")
CHANNEL_LAYERS = {"default": services.channel_layer()}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch")]
LANGUAGE_COOKIE_AGE = 365 * DAY
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [translations.compiled(ASSETS_DIR / "locale", CACHE_DIR / "locale")]
TIME_ZONE = "UTC"

# Accounts

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
AUTHENTICATION_BACKENDS = ["accounts.backends.ThrottledBackend"]
PASSWORD_HASHERS = ["accounts.hashers.BoundedArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["name"]},
    },
]
PASSWORD_RESET_TIMEOUT = DAY
SESSION_COOKIE_AGE = 90 * DAY
OTP_TOTP_ISSUER = "Nimmt"
THROTTLE_SCALE = environment.number("NIMMT_THROTTLE_SCALE", 1, low=0.1, high=1_000_000)

# Pushes and mail

PUSH_SERVICES = environment.origins("NIMMT_PUSH_SERVICES")
_mail = services.mail()
MAIL_ENABLED = bool(_mail)
EMAIL_HOST = _mail.get("host", "")
EMAIL_PORT = _mail.get("port", 0)
EMAIL_HOST_USER = _mail.get("user", "")
EMAIL_HOST_PASSWORD = _mail.get("password", "")
EMAIL_USE_TLS = _mail.get("scheme") == "smtp"
EMAIL_USE_SSL = _mail.get("scheme") == "smtps"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text("NIMMT_MAIL_FROM", "nimmt@localhost")

# Addresses and guards

PUBLIC_URL = environment.origin("NIMMT_PUBLIC_URL")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.host_names("NIMMT_ALLOWED_HOSTS")]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "nimmt_site.refusals.csrf_failure"
if PUBLIC_URL:
    ALLOWED_HOSTS.append(environment.bracketed(urlsplit(PUBLIC_URL).hostname or ""))

HTTPS = PUBLIC_URL.startswith("https://")
# HTTPS always ends at a proxy, most often on the same machine.
TRUSTED_PROXIES = environment.networks("NIMMT_TRUSTED_PROXIES", "127.0.0.1 ::1" if HTTPS else "")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = HTTPS
SECURE_SSL_REDIRECT = HTTPS
# Over plain HTTP browsers ignore this header, and complain about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
SECURE_HSTS_SECONDS = 365 * DAY if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = False
# Both bind every other site under the domain, which only its owner can decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

MAX_BODY_BYTES = 256 * 1024
# A record has up to 1 MiB, and a form's encoding can treble that.
MAX_UPLOAD_BYTES = DATA_UPLOAD_MAX_MEMORY_SIZE = (3 * 1024 + 16) * 1024
MAX_SOCKET_FRAME_BYTES = 4 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 1

# Forms that need no receipt: a second copy changes nothing. A move names its own decision.
REPEATS_HARMLESS = r"/move/$|^/accounts/(export|language)/$"
# Forms that a program may post twice in a row on purpose, with one token.
REPEATS_MAY_BE_MEANT = r"^/(t|play|tables)/|/review/retry/$"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Watching it run

METRICS_PORT = environment.whole_number("NIMMT_METRICS_PORT", 0, low=0, high=65535)
METRICS_HOST = environment.text("NIMMT_METRICS_HOST", "127.0.0.1")
LOGGING = logs.configuration(
    environment.choice("NIMMT_LOG_LEVEL", "info", ["debug", "info", "warning", "error"]).upper(),
    secrets=[SECRET_KEY, EMAIL_HOST_PASSWORD, DATABASES["default"].get("PASSWORD", "")],
)
