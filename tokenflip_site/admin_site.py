"""Django's admin under the site's name, less one route that ignores models' permissions."""

from django.contrib.admin import AdminSite
from django.contrib.admin.apps import AdminConfig
from django.urls import URLPattern, URLResolver


class DeskSite(AdminSite):
    site_header = site_title = "Token Flip desk"
    index_title = "Overview"
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLResolver | URLPattern]:
        # It looks up any object of any model for any member of staff, and fails on a bad id.
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]


class DeskConfig(AdminConfig):
    default_site = f"{__name__}.DeskSite"
