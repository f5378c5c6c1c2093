from django.contrib import admin
from django.urls import include, path

from tokenflip_site.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("puzzles.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "puzzles.views.errors.bad_request"
handler403 = "puzzles.views.errors.forbidden"
handler404 = "puzzles.views.errors.not_found"
handler500 = "puzzles.views.errors.server_error"
