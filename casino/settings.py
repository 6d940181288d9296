"""Django's settings, made from the environment. Importing them reads and writes no file."""

import os
import sys
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from django.utils.functional import lazy

from casino import environment as env
from casino import keys
from casino.languages import catalogues
from casino.monitoring import logs

django_stubs_ext.monkeypatch()

# The operator's choices

DATA_DIR = env.path("FAIRWHEEL_DATA_DIR", Path("fairwheel-data"))
KEY_FILE = env.path("FAIRWHEEL_KEY_FILE", DATA_DIR / "keys.json")
SITE_URL = env.site_url("FAIRWHEEL_URL", "http://127.0.0.1:8000")
CURRENCY = env.currency("FAIRWHEEL_CURRENCY")
TIME_ZONE = env.time_zone("FAIRWHEEL_TIME_ZONE")
DEMO_MARK = DATA_DIR / "demo"
LANGUAGES = catalogues.offered_by(
    "FAIRWHEEL_LANGUAGES", all_by_default=os.access(DEMO_MARK, os.F_OK)
)
JURISDICTION = env.choice("FAIRWHEEL_JURISDICTION", "open", "gb", "se")
IDENTITY_CHECK_REQUIRED = env.choice("FAIRWHEEL_IDENTITY_CHECK", "off", "required") == "required"
CASHIER = env.choice("FAIRWHEEL_CASHIER", "play", "bank")
BANK_DETAILS = env.text("FAIRWHEEL_BANK_DETAILS")
RETENTION_YEARS = env.retention("FAIRWHEEL_RETENTION_YEARS", is_play_money=CASHIER == "play")
DUE_DAYS = {
    "grave_case": env.days("FAIRWHEEL_GRAVE_CASE_DAYS", 1),
    "case": env.days("FAIRWHEEL_CASE_DAYS", 7),
    "question": env.days("FAIRWHEEL_QUESTION_DAYS", 3),
    "complaint": env.days("FAIRWHEEL_COMPLAINT_DAYS", 56),
}
RATE_LIMITS = env.choice("FAIRWHEEL_RATE_LIMITS", "on", "off") == "on"
PROXY_COUNT = env.count("FAIRWHEEL_PROXY_COUNT", 0)
DATABASE_POOLER = env.choice("FAIRWHEEL_DATABASE_POOLER", "off", "on") == "on"
REDIS_URL = env.redis("REDIS_URL")
METRICS_TOKEN = env.token("FAIRWHEEL_METRICS_TOKEN")
# On a terminal, a line for each request would soon push the owner's link out of sight.
_levels = ("warning", "info") if sys.stderr.isatty() else ("info", "warning")
LOG_LEVEL = env.choice("FAIRWHEEL_LOG_LEVEL", *_levels, "error").upper()
DEBUG = env.choice("FAIRWHEEL_DEBUG", "off", "on") == "on"

# The project

INSTALLED_APPS = [
    "backoffice",
    "roulette",
    "responsible_gaming",
    "wallet",
    "fairness",
    "casino",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "csp",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "template_partials",
    "backoffice.admin_config.DeskConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "casino.middleware.client_address",
    "casino.monitoring.requests.Observe",
    "csp.middleware.CSPMiddleware",
    "casino.middleware.no_store",
    "casino.languages.middleware.visitor_language",
    "casino.middleware.limit_size",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "casino.api.sign_ins.api_sign_in",
    "casino.languages.middleware.account_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "casino.accounts.idle.IdleSignOut",
    "roulette.shared.middleware.play_due_slips",
    "casino.middleware.AnswerRefusals",
]
ROOT_URLCONF = "casino.urls"
WSGI_APPLICATION = "casino.wsgi.application"
WALLET_GUARDS = ["responsible_gaming.guards.Protection"]
# Of all that no player reads, and of a missing translation. The site's default is in `LANGUAGES`.
LANGUAGE_CODE = "en"
LANGUAGE_COOKIE_NAME = "language"
LOCALE_PATHS = [DATA_DIR / "locale"]
USE_I18N = True
# That check wants `LANGUAGE_CODE` among `LANGUAGES`, but a site need not offer English.
SILENCED_SYSTEM_CHECKS = ["translation.E004"]

# Templates and static files: beside the apps in a checkout, inside `casino` in a wheel

_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "casino.context.site",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "casino.serving.static_files.HashedModules"},
}

# Data

WEB_THREADS = 4
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any]
if _postgres := env.postgres("DATABASE_URL"):
    _database = _postgres
    _database["ENGINE"] = "casino.postgres"
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True
    _database["OPTIONS"] = {
        "pool": {"min_size": 1, "max_size": WEB_THREADS, "timeout": 3, "reconnect_timeout": 1},
        "connect_timeout": 3,
        "prepare_threshold": 0,  # it reaches only `casino.sql`: see `casino.postgres`
        # Each side gives up on a machine that vanished, and frees its thread or its locks.
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "tcp_user_timeout": 10_000,
        **_database.get("OPTIONS", {}),
    }
    if DATABASE_POOLER and "options" in _database["OPTIONS"]:
        raise env.WrongSetting(
            "DATABASE_URL: the option 'options' cannot pass a pooler. Use ALTER ROLE ... SET."
        )
else:
    _database = {
        "ENGINE": "casino.sqlite3",
        "NAME": DATA_DIR / "db.sqlite3",
        "OPTIONS": {
            # SQLite has no row locks, so each transaction takes the write lock as it begins.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
        "CONN_MAX_AGE": None,
    }
DATABASES = {"default": _database}

_database_cache = {
    "BACKEND": "casino.caches.Database",
    "LOCATION": "casino_cache",
    "OPTIONS": {"MAX_ENTRIES": 20_000},
}
CACHES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "casino.caches.RedisOrDatabase"} if REDIS_URL else _database_cache,
    "database": _database_cache,
    "process": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
}
if REDIS_URL:
    CACHES["redis"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_timeout": 0.25, "socket_connect_timeout": 0.25},
    }

# Background work and e-mail

BROKER_DIR = DATA_DIR / "broker"
_redis = env.redis_broker(REDIS_URL)
CELERY_BROKER_URL = _redis.url or "filesystem://localhost//"
CELERY_BROKER_TRANSPORT = None if REDIS_URL else "casino.serving.file_broker:Transport"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    _redis.transport_options if REDIS_URL else {"data_folder_in": str(BROKER_DIR / "queue")}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_USE_SSL = _redis.tls
CELERY_TASK_IGNORE_RESULT = True
CELERY_TIMEZONE = TIME_ZONE
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True

_smtp = env.smtp("EMAIL_URL")
globals().update(_smtp)
VERIFIED_EMAIL_REQUIRED = bool(_smtp)
OUTBOX_BACKEND = _smtp.get("EMAIL_BACKEND", "django.core.mail.backends.filebased.EmailBackend")
EMAIL_BACKEND = "casino.outbox.OutboxBackend"
EMAIL_FILE_PATH = DATA_DIR / "mail"
EMAIL_TIMEOUT = _smtp.get("EMAIL_TIMEOUT", 20)
_host = urlsplit(SITE_URL).hostname or ""
_host = f"[{_host}]" if ":" in _host else _host
DEFAULT_FROM_EMAIL = env.sender("FAIRWHEEL_FROM_EMAIL", f"Fairwheel <no-reply@{_host}>")

# Security

SECRET_KEY = lazy(keys.django_secret, str)()
HTTPS = SITE_URL.startswith("https://")
ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += env.text("FAIRWHEEL_ALLOWED_HOSTS").replace(",", " ").split()
CSRF_TRUSTED_ORIGINS = [SITE_URL]
CSRF_FAILURE_VIEW = "casino.errors.csrf_failure"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if HTTPS else None
SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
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

# Accounts

AUTH_USER_MODEL = "casino.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["casino.passwords.Argon2"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
IDLE_SIGN_OUT = timedelta(minutes=30)
STAFF_MFA_REQUIRED = HTTPS
LOGIN_URL = "account_login"
ACCOUNT_ADAPTER = "casino.accounts.adapters.AccountAdapter"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https" if HTTPS else "http"
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Fairwheel] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# Mandatory verification would block signing in, and with it self-exclusion.
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_FORMS = {
    "signup": "casino.accounts.forms.SignupForm",
    "add_email": "casino.accounts.forms.ChangeEmailForm",
    "reset_password": "casino.accounts.forms.ResetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_RATE_LIMITS: dict[str, str] | bool = {} if RATE_LIMITS else False
# Not by a mailed code: whoever holds the mailbox could then turn the second factor off.
ACCOUNT_REAUTHENTICATION_METHODS = {"password", "mfa"}
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*", "password2*"]
ACCOUNT_SIGNUP_REDIRECT_URL = "wallet:home"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
MFA_ADAPTER = "casino.accounts.adapters.MFAAdapter"
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_FORMS = {
    "authenticate": "casino.accounts.code_forms.AuthenticateForm",
    "reauthenticate": "casino.accounts.code_forms.ReauthenticateForm",
}
MFA_TOTP_ISSUER = "Fairwheel"
MFA_TOTP_TOLERANCE = 1

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["rest_framework.authentication.SessionAuthentication"],
    "DEFAULT_METADATA_CLASS": None,  # the schema describes the API, so OPTIONS is a 405
    "DEFAULT_PARSER_CLASSES": ["casino.api.parsing.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "casino.api.schema.SchemaWithRefusals",
    "EXCEPTION_HANDLER": "casino.api.errors.handle",
    "NUM_PROXIES": 0,  # `casino.middleware.client_address` has already seen to them
    # A lone surrogate that is echoed in a message cannot be written as UTF-8.
    "UNICODE_JSON": False,
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Fairwheel API",
    "VERSION": "1",
    "DESCRIPTION": (
        "Sign in on the site first. Send the `csrftoken` cookie's value in `X-CSRFToken`. "
        "Amounts are integers in minor units, and times are in UTC."
    ),
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None},
    # Without the usual hook: kinds and statuses are open lists, and get no closed types.
    "POSTPROCESSING_HOOKS": ["casino.api.schema.with_the_sites_name"],
}

# Logs

DEFAULT_EXCEPTION_REPORTER_FILTER = "casino.monitoring.crashes.NoVariables"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": logs.JsonLines}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "json",
            "filters": [logs.is_news],
            "level": LOG_LEVEL,
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "casino": {"level": LOG_LEVEL},
        "django": {"handlers": [], "level": "ERROR"},
        "psycopg.pool": {"level": "ERROR"},  # `casino.errors` says it once for each request
    },
}
