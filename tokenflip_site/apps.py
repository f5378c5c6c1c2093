from importlib import import_module

from django.apps import AppConfig
from django.conf import settings

from tokenflip_site import error_reports


class SiteConfig(AppConfig):
    name = "tokenflip_site"

    def ready(self) -> None:
        # Tasks sent from any process must go through this site's Celery app.
        import_module("tokenflip_site.celery")
        if settings.SENTRY_DSN:
            error_reports.start()
