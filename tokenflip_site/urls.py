from django.contrib import admin
from django.urls import include, path

from tokenflip_site.health import healthz
from tokenflip_site.metrics.views import metrics

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    path("", include("puzzles.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "puzzles.web.errors.bad_request"
handler403 = "puzzles.web.errors.forbidden"
handler404 = "puzzles.web.errors.not_found"
handler500 = "tokenflip_site.outages.server_error"
