from django.urls import URLPattern, path

from puzzles.models.site import SitePage
from puzzles.owner.views import hubs, public

pages = [
    path("compete/", hubs.compete_page, name="compete"),
    path("more/", hubs.more_page, name="more"),
    *(path(f"{slug}/", public.text_page, {"slug": slug}, slug) for slug in SitePage.Slug.values),
    path("invitation/<slug:code>/", public.invitation, name="site_invitation"),
    path("robots.txt", public.robots, name="robots"),
    path("sitemap.xml", public.sitemap, name="sitemap"),
]

api: list[URLPattern] = []
