"""The site, and a stream of how many players it has."""

import asyncio

from django.http import JsonResponse
from django.urls import path

from puzzles.players.models import Player
from puzzles.web import streams
from tokenflip_site import urls
from tokenflip_site.urls import handler400, handler403, handler404, handler500  # noqa: F401

listeners = set()


def players(request):
    async def changes():
        known = first
        listeners.add(request)
        try:
            while True:
                await asyncio.sleep(0.1)
                if (count := await streams.read(Player.objects.count)) != known:
                    yield streams.Event("players", known := count)
        finally:
            listeners.remove(request)

    first = Player.objects.count()
    return streams.EventStream(streams.Event("players", first), changes)


urlpatterns = [
    path("stream/", players),
    path("listeners/", lambda request: JsonResponse(len(listeners), safe=False)),
    *urls.urlpatterns,
]
