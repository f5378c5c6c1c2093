"""What a press is compared with: the least that an authenticated DRF read and write can do."""

from django.db import transaction
from django.urls import path
from django.utils import timezone
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import IsAuthenticated
from rest_framework.response import Response
from rest_framework.views import APIView

from puzzles.players.models import Player
from tokenflip_site import urls


class ReadAndWrite(APIView):
    authentication_classes = (SessionAuthentication,)
    permission_classes = (IsAuthenticated,)

    @transaction.atomic
    def post(self, request):
        player = Player.objects.get(pk=request.user.pk)
        player.last_played_at = timezone.now()
        player.save(update_fields=["last_played_at"])
        return Response({"offset": request.data["offset"]})


urlpatterns = [path("baseline/", ReadAndWrite.as_view()), *urls.urlpatterns]
