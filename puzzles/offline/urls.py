from django.urls import path

from puzzles.offline import views
from puzzles.offline.api import OfflineAttemptView, StockView

pages = [
    path("offline/", views.offline_page, name="offline"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    # At the top, since a worker serves only the addresses below its own.
    path("service-worker.js", views.service_worker, name="service_worker"),
]

api = [
    path("offline/boards/", StockView.as_view(), name="offline_boards"),
    path("offline/attempts/", OfflineAttemptView.as_view(), name="offline_attempt"),
]
