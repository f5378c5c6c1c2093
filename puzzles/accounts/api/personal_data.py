from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.utils.encoders import JSONEncoder

from puzzles.accounts import personal_data
from puzzles.accounts.api.tokens import TokenSerializer
from puzzles.web import long_files
from puzzles.web.api.base import ApiView
from puzzles.web.limits.declaring import limited
from puzzles.web.limits.table import DOWNLOAD


class StoredAccountSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    email = serializers.CharField(allow_blank=True)
    email_confirmed = serializers.BooleanField()
    joined_at = serializers.DateTimeField()
    last_signed_in_at = serializers.DateTimeField(allow_null=True)
    last_played_at = serializers.DateTimeField()
    roles = serializers.ListField(child=serializers.CharField())
    anonymous = serializers.BooleanField()
    hidden = serializers.BooleanField()
    hidden_reason = serializers.CharField(allow_blank=True)


class StoredAttemptSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    kind = serializers.CharField()
    date = serializers.DateField(allow_null=True, help_text="The daily's, if it is one.")
    board = serializers.ListField(child=serializers.CharField())
    wrap = serializers.BooleanField()
    shapes = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()), allow_null=True
    )
    par = serializers.IntegerField()
    presses = serializers.ListField(child=serializers.IntegerField())
    score = serializers.IntegerField()
    state = serializers.CharField()
    assisted = serializers.BooleanField()
    on_time = serializers.BooleanField()
    ranked = serializers.BooleanField()
    points = serializers.IntegerField()
    strike_reason = serializers.CharField(allow_blank=True)
    started_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)


class StoredMembershipSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    kind = serializers.CharField()
    owner = serializers.BooleanField()
    joined_at = serializers.DateTimeField()
    left_at = serializers.DateTimeField(allow_null=True)
    agreed_to_be_named_in_chat = serializers.BooleanField()
    teams = serializers.DictField(
        child=serializers.CharField(allow_null=True), help_text="By the day of each change."
    )


class PersonalDataSerializer(serializers.Serializer[Any]):
    exported_at = serializers.DateTimeField()
    account = StoredAccountSerializer()
    attempts = StoredAttemptSerializer(many=True)
    leagues = StoredMembershipSerializer(many=True)
    tokens = TokenSerializer(many=True)


@limited(reads=DOWNLOAD)
class PersonalDataView(ApiView):
    @extend_schema(summary="Download your data", responses=PersonalDataSerializer)
    def get(self, request: Request) -> HttpResponseBase:
        data = personal_data.collect(self.account, self.now)
        # A feature's keys are given whether or not the schema describes them.
        for key, field in PersonalDataSerializer().fields.items():
            if isinstance(field, serializers.ListSerializer) and field.child:
                data[key] = map(field.child.to_representation, data[key])
            else:
                data[key] = field.to_representation(data[key])
        return long_files.response_of(
            personal_data.as_json(data, JSONEncoder()), "application/json"
        )
