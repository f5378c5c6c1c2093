from django.urls import URLPattern, path

from puzzles.models.site import SitePage
from puzzles.owner.views import public

pages = [
    *(path(f"{slug}/", public.text_page, {"slug": slug}, slug) for slug in SitePage.Slug.values),
    path("robots.txt", public.robots, name="robots"),
    path("sitemap.xml", public.sitemap, name="sitemap"),
]

api: list[URLPattern] = []
