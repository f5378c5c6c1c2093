from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from puzzles.models.submissions import MAX_TITLE_LENGTH
from puzzles.submissions import following, sending
from puzzles.web.api.base import ApiView
from puzzles.web.api.board_input import BoardInputSerializer, BoardSerializer, board_in
from puzzles.web.api.fields import Text
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import CHANGE, PRACTICE


class NewSubmissionSerializer(BoardInputSerializer):
    title = Text(max_length=MAX_TITLE_LENGTH)


class SubmissionSerializer(BoardSerializer):
    id = serializers.IntegerField()
    title = serializers.CharField(help_text="As it was sent.")
    par = serializers.IntegerField()
    state = serializers.CharField(help_text="`waiting`, `accepted`, `declined` or `withdrawn`.")
    note = serializers.CharField(allow_blank=True, help_text="From the curator.")
    accepted_as = serializers.CharField(allow_null=True, help_text="Its title on the site.")
    daily = serializers.DateField(allow_null=True, help_text="Its day, once that has come.")
    packs = serializers.ListField(
        child=serializers.CharField(), help_text="The slugs of the published packs that have it."
    )
    sent_at = serializers.DateTimeField()
    decided_at = serializers.DateTimeField(allow_null=True)


class SubmissionsSerializer(serializers.Serializer[Any]):
    results = SubmissionSerializer(many=True, help_text="The newest first.")


@limited(PRACTICE)
class SubmissionsView(ApiView):
    @extend_schema(summary="List the boards that you have sent", responses=SubmissionsSerializer)
    def get(self, request: Request) -> Response:
        results = [following.describe(one) for one in following.sent_by(self.account)]
        return Response(SubmissionsSerializer({"results": results}).data)

    @extend_schema(
        summary="Send a board to the curators",
        request=NewSubmissionSerializer,
        responses={201: SubmissionSerializer},
    )
    def post(self, request: Request) -> Response:
        """You will not be ranked on it. The same request again gives the same submission."""
        account, body = self.account, self.read_body(NewSubmissionSerializer)
        submission = sending.send(account, board_in(body), body["title"], self.now)
        return Response(SubmissionSerializer(following.describe(submission)).data, status=201)


@limited(CHANGE)
class SubmissionView(ApiView):
    @extend_schema(summary="Withdraw a board that is waiting", responses={204: None})
    def delete(self, request: Request, submission_id: int) -> Response:
        sending.withdraw(self.account, submission_id, self.now)
        return Response(status=204)
