"""Every setting, read from the environment. docs/operators/deployment.md lists the variables."""

from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF

from tokenflip_site import environment, service_urls, sign_in_provider
from tokenflip_site.data_folder import open_data_folder, secret_key
from tokenflip_site.environment import BadSetting

django_stubs_ext.monkeypatch()
PACKAGE_DIR = Path(__file__).resolve().parent

DATA_DIR = open_data_folder(environment.text("TOKENFLIP_DATA_DIR"))
BACKUP_DIR = environment.folder("TOKENFLIP_BACKUP_DIR", DATA_DIR / "backups")
SECRET_KEY = environment.secret("TOKENFLIP_SECRET_KEY") or secret_key(DATA_DIR)
DEBUG = environment.switch("TOKENFLIP_DEBUG", default=False)
TIME_ZONE = environment.time_zone("TOKENFLIP_TIME_ZONE")
REDIS_URL = service_urls.redis("REDIS_URL")
RATE_LIMITS = environment.switch("TOKENFLIP_RATE_LIMITS", default=True)
LOG_REQUESTS = environment.switch("TOKENFLIP_LOG_REQUESTS", default=False)
METRICS_TOKEN = environment.text("TOKENFLIP_METRICS_TOKEN")
SENTRY_DSN = service_urls.sentry("SENTRY_DSN")
HTTPS = environment.switch("TOKENFLIP_HTTPS", default=False)
TRUSTED_PROXIES = environment.networks(
    "TOKENFLIP_TRUSTED_PROXIES", "127.0.0.1,::1" if HTTPS else ""
)
PUBLIC_HOSTS = environment.host_names("TOKENFLIP_ALLOWED_HOSTS")
# Health checks come by these names, whatever the site is called.
ALLOWED_HOSTS = [*PUBLIC_HOSTS, "localhost", "127.0.0.1", "[::1]"]
WEBHOOK_HOSTS = environment.hosts_with_ports("TOKENFLIP_WEBHOOK_HOSTS")

# The language of the source, and so of the desk, the commands and the logs.
LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("es", "Español"),
    ("pt-br", "Português (Brasil)"),
    ("fr", "Français"),
    ("de", "Deutsch"),
    ("ja", "日本語"),
    ("zh-hans", "简体中文"),
    ("ar", "العربية"),
]
SITE_LANGUAGE = environment.one_of("TOKENFLIP_LANGUAGE", list(dict(LANGUAGES)))
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
SCRIPT_MESSAGES = PACKAGE_DIR / "locale" / "scripts.json"
FORMAT_MODULE_PATH = "tokenflip_site.formats"
LANGUAGE_COOKIE_NAME = "language"

USE_TZ = True
ROOT_URLCONF = "tokenflip_site.urls"
WSGI_APPLICATION = "tokenflip_site.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "tokenflip_site",
    "puzzles",
    "puzzles.players",
    "solver",
    "tokenflip_site.admin_site.DeskConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    # With or without a provider, so that every site has the same tables.
    "allauth.socialaccount",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "tokenflip_site.proxy.ProxyMiddleware",
    "tokenflip_site.logs.RequestLogMiddleware",
    "tokenflip_site.front_page.FrontPageMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "tokenflip_site.compression.CompressionMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "tokenflip_site.outages.DatabaseOutageMiddleware",
    "puzzles.web.language.LanguageMiddleware",
    # Before the CSRF check, which reads the body.
    "puzzles.web.limits.bodies.BodyLimitMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "puzzles.web.account_cookie.AccountCookieMiddleware",
    "puzzles.reminders.views.VisitMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "puzzles.web.private_site.PrivateSiteMiddleware",
    "puzzles.accounts.views.guest_choice.GuestChoiceMiddleware",
    "puzzles.pupils.views.limits.PupilLimitsMiddleware",
    "puzzles.web.limits.routes.RateLimitMiddleware",
    "puzzles.web.errors.RuleErrorMiddleware",
]

# A wheel carries the templates inside this package; a checkout keeps them at the top.
_PACKAGED_TEMPLATES = PACKAGE_DIR / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [
            _PACKAGED_TEMPLATES
            if _PACKAGED_TEMPLATES.is_dir()
            else PACKAGE_DIR.parent / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["puzzles.web.builtin_tags"],
            "libraries": {
                "desk": "puzzles.desk.tags",
                "desk_overview": "puzzles.desk.overview_tags",
                "homework": "puzzles.homework.tags",
                "insights": "puzzles.desk.insights.tags",
                "leaderboards": "puzzles.leaderboards.tags",
                "leagues": "puzzles.leagues.tags",
                "moderation": "puzzles.moderation.tags",
                "packs": "puzzles.packs.tags",
                "pictures": "puzzles.pictures.tags",
                "play": "puzzles.play.tags",
                "reminders": "puzzles.reminders.tags",
                "tokenflip": "puzzles.web.tags",
                "training": "puzzles.training.tags",
            },
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "puzzles.web.site_context.this_site",
            ],
        },
    }
]

# Data

DATABASES = {"default": service_urls.database("DATABASE_URL", DATA_DIR / "tokenflip.sqlite3")}

CACHES = {
    "default": {
        "BACKEND": "tokenflip_site.cache.FallbackCache"
        if REDIS_URL
        else "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": REDIS_URL,
        # Room for every rate counter: one that is pushed out starts again from nothing.
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

REUSE_FRONT_PAGE = not DEBUG

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "tokenflip_site.serving.static_files.StaticStorage"},
}
WHITENOISE_USE_FINDERS = True

# Accounts

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["tokenflip_site.sessions.PlayerBackend"]
SESSION_ENGINE = "tokenflip_site.sessions"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "puzzles.accounts.password_length.LengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "today"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
ACCOUNT_ADAPTER = "puzzles.accounts.views.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "puzzles.accounts.allauth_forms.LoginForm",
    "signup": "puzzles.accounts.allauth_forms.SignupForm",
}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
# A family or a class may share one address.
ACCOUNT_UNIQUE_EMAIL = False
# allauth's limits are not atomic. puzzles.web.limits has the site's own.
ACCOUNT_RATE_LIMITS = False
MFA_ADAPTER = "puzzles.accounts.views.adapters.PasskeyAdapter"
MFA_SUPPORTED_TYPES = ["webauthn"]
MFA_WEBAUTHN_USER_VERIFICATION = "required"
OIDC = sign_in_provider.from_environment()
SOCIALACCOUNT_ADAPTER = "puzzles.accounts.views.adapters.ProviderAdapter"
# The provider knows a person's real name, so they choose the one that everybody will see.
SOCIALACCOUNT_AUTO_SIGNUP = False

_mail = service_urls.mail("EMAIL_URL")
globals().update(_mail)
MAIL_ENABLED = bool(_mail)
if MAIL_ENABLED and "*" in PUBLIC_HOSTS:
    raise BadSetting(
        "TOKENFLIP_ALLOWED_HOSTS", "with mail on, * would let anyone choose where reset links lead."
    )
# Neither * nor an IPv6 address, in its brackets, can follow an @.
_domain = next((host.lstrip(".") for host in PUBLIC_HOSTS if host[0] not in "*["), "localhost")
DEFAULT_FROM_EMAIL = service_urls.sender("TOKENFLIP_FROM_EMAIL", f"Token Flip <noreply@{_domain}>")

# Security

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
# Browsers log an error for this header over plain HTTP, which is how a home network plays.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
SECURE_HSTS_SECONDS = environment.whole_number("TOKENFLIP_HSTS_SECONDS", 31_536_000 if HTTPS else 0)
# Django sends no header for 0, which would leave an earlier one in force.
WITHDRAW_HSTS = not SECURE_HSTS_SECONDS and bool(environment.text("TOKENFLIP_HSTS_SECONDS"))
SECURE_HSTS_INCLUDE_SUBDOMAINS = environment.switch("TOKENFLIP_HSTS_SUBDOMAINS", default=False)
SECURE_HSTS_PRELOAD = environment.switch("TOKENFLIP_HSTS_PRELOAD", default=False)
# Django advises both, but they bind hosts that are not this site's to bind.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_FAILURE_VIEW = "puzzles.web.csrf.failure_view"
# puzzles.web.limits.bodies sets each route's limit, with a clearer refusal than Django's.
DATA_UPLOAD_MAX_MEMORY_SIZE = None

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["puzzles.web.limits.bodies.ShallowJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "puzzles.web.api.schema.RouteSchema",
    "EXCEPTION_HANDLER": "puzzles.web.api.errors.handle_error",
    # A message may quote half of a surrogate pair, which UTF-8 cannot hold.
    "UNICODE_JSON": False,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Token Flip API",
    "VERSION": "1",
    "DESCRIPTION": "Cells count from 0, row by row. Every error is `{code, detail}`.",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "PATH_CONVERTER_OVERRIDES": {"date": {"type": "string", "format": "date"}},
    "COMPONENT_SPLIT_REQUEST": True,
    # Choices stay beside their fields, where they need no names of their own.
    "POSTPROCESSING_HOOKS": [],
}

# Jobs

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT = "tokenflip_site.redis_queue:Transport"
    # A frozen Redis must not hang the request that queues a job.
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "socket_timeout": 0.5,
        "socket_connect_timeout": 0.5,
        "max_retries": 0,
    }
else:
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "tokenflip_site.embedded_queue:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(DATA_DIR / "queue"),
        "data_folder_out": str(DATA_DIR / "queue"),
        "polling_interval": 0.1,
    }
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TIMEZONE = TIME_ZONE
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "tokenflip_site.logs.SecretFreeFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {
        "one_line": {"()": "tokenflip_site.logs.FirstLineOnly"},
        "outage": {"()": "tokenflip_site.logs.NoTracebackForAnOutage"},
        "our_setting": {"()": "tokenflip_site.logs.NameOurSetting"},
    },
    "handlers": {
        "stdout": {
            "class": "logging.StreamHandler",
            "stream": "ext://sys.stdout",
            "formatter": "plain",
        }
    },
    "root": {"handlers": ["stdout"], "level": "WARNING"},
    "loggers": {
        "celery.beat": {"filters": ["one_line"]},
        "celery.worker.consumer.consumer": {"filters": ["one_line"]},
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR", "filters": ["outage"]},
        "django.security.DisallowedHost": {"filters": ["one_line", "our_setting"]},
        "psycopg.pool": {"level": "ERROR"},
        "puzzles": {"level": "INFO"},
        "tokenflip_site": {"level": "INFO"},
        # Its warnings quote the address, and a webhook's is a secret.
        "urllib3": {"level": "CRITICAL"},
    },
}

environment.refuse_misspellings()
