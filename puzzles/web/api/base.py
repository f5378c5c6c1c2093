from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from puzzles.players.models import Player
from puzzles.web.api.authentication import BrowserAuthentication, TokenAuthentication
from puzzles.web.vanishing import note_caller


class PageQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=1_000_000, default=1)


class PageSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    next = serializers.CharField(allow_null=True, help_text="The next page's address.")


class _Negotiation(DefaultContentNegotiation):
    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        # Every press sends this header. Parsing it would give the same answer, more slowly.
        if request.META.get("HTTP_ACCEPT", "*/*") == "*/*" and not request.META.get("QUERY_STRING"):
            return renderers[0], renderers[0].media_type
        return super().select_renderer(request, renderers, format_suffix)


class ApiView(APIView):
    content_negotiation_class = _Negotiation
    authentication_classes = (TokenAuthentication, BrowserAuthentication)
    now: datetime

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        self.now = timezone.now()
        super().initial(request, *args, **kwargs)
        note_caller(request._request, self.player)

    @property
    def default_response_headers(self) -> dict[str, str]:
        return super().default_response_headers | {"Cache-Control": "no-store"}

    @property
    def player(self) -> Player | None:
        """The calling account or guest."""
        user = self.request.user
        return user if isinstance(user, Player) else None

    @property
    def account(self) -> Player:
        """The caller, for a route that guests cannot use."""
        player = self.player
        if player is None or player.is_guest:
            raise NotAuthenticated(_("This needs an account. Sign in, or send a personal token."))
        return player

    def read_body(self, serializer: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        return _validated(serializer(data=self.request.data))

    def read_query(self, serializer: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        return _validated(serializer(data=self.request.query_params))

    def paging(self, page: int, page_size: int, count: int) -> dict[str, Any]:
        """The fields of PageSerializer."""
        following = None
        if page * page_size < count:
            following = replace_query_param(self.request.build_absolute_uri(), "page", page + 1)
        return {"count": count, "next": following}


def _validated(serializer: serializers.Serializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
