from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.runs.api import RunSerializer
from puzzles.runs.description import describe_run
from puzzles.rush import starting
from puzzles.web.api.base import ApiView
from puzzles.web.api.fields import Flag
from puzzles.web.identity import player_or_new_guest
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import PRACTICE


class RushSerializer(serializers.Serializer[Any]):
    resume = Flag(default=False, help_text="Go on with the Rush in play, if there is one.")


@limited(PRACTICE)
class RushView(ApiView):
    @extend_schema(summary="Start a Rush", request=RushSerializer, responses=RunSerializer)
    def post(self, request: Request) -> Response:
        """It ends any Rush in play. A second request within 2 seconds gets the same one."""
        resume = self.read_body(RushSerializer)["resume"]
        run = starting.start(player_or_new_guest(request), self.now, resume=resume)
        # A request that overtook this one may have begun the Rush after `self.now`.
        return Response(describe_run(run, timezone.now()))
