from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "tokenflip_site"

    def ready(self) -> None:
        # Tasks sent from any process must go through this site's Celery app.
        import_module("tokenflip_site.celery")
