"""What the API reads and answers about a league and its members."""

from typing import Any

from django.conf import settings
from rest_framework import serializers

from puzzles.leagues import (
    teams,
)
from puzzles.models.league import MAX_NAME_LENGTH, League, Membership
from puzzles.web.api.anonymity import AnonymityOfferSerializer
from puzzles.web.api.fields import Flag, Text, WholeNumber

LANGUAGES = [code for code, _name in settings.LANGUAGES]


class NamedPlayerSerializer(serializers.Serializer[Any]):
    player_id = serializers.IntegerField(source="player.pk")
    player = serializers.CharField(help_text="The name.")


class MemberSerializer(NamedPlayerSerializer):
    is_owner = serializers.BooleanField()
    joined_at = serializers.DateTimeField()
    team_id = serializers.SerializerMethodField()

    def get_team_id(self, member: Membership) -> int | None:
        return member.team_on() if member.team_on() in self.context["teams"] else None


class JoinRequestSerializer(NamedPlayerSerializer):
    asked_at = serializers.DateTimeField()
    declined = serializers.BooleanField(source="is_declined")


class TeamSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()


class LeagueHeadingSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="membership.league.pk")
    name = serializers.CharField(source="membership.league.name")
    season = serializers.ChoiceField(League.Season.values, source="membership.league.season")
    is_owner = serializers.BooleanField(source="membership.is_owner")
    kind = serializers.ChoiceField(League.Kind.values, source="membership.league.kind")
    starts_on = serializers.DateField(source="membership.league.starts_on", allow_null=True)
    ends_on = serializers.DateField(source="membership.league.ends_on", allow_null=True)


class LeagueSummarySerializer(LeagueHeadingSerializer):
    member_count = serializers.IntegerField(source="members")
    rank = serializers.IntegerField(allow_null=True, help_text="Yours, in the current season.")
    points = serializers.IntegerField()


class LeagueTermsSerializer(serializers.Serializer[Any]):
    """What someone should know before joining."""

    weekdays_only = serializers.BooleanField(source="weekdays_only.this_season")
    weekdays_only_next_season = serializers.BooleanField(source="weekdays_only.next_season")
    posts_to = serializers.CharField(allow_null=True, help_text="The host of its chat webhook.")
    needs_approval = serializers.BooleanField(source="league.needs_approval")
    members_pick_teams = serializers.BooleanField(source="league.members_pick_teams")
    teams = TeamSerializer(many=True)


class LeagueSerializer(LeagueHeadingSerializer, LeagueTermsSerializer):
    created_at = serializers.DateTimeField(source="membership.league.created_at")
    invite_code = serializers.CharField(source="membership.league.invite_code")
    invite_url = serializers.CharField()
    members = MemberSerializer(many=True)
    requests = JoinRequestSerializer(many=True, help_text="To join. Only owners are told.")
    hides_table = serializers.BooleanField(source="league.hides_table")
    language = serializers.CharField(source="league.language", help_text="Empty if none is set.")
    decider = serializers.CharField(
        source="league.decider.code", allow_null=True, help_text="The race that breaks ties."
    )


class InvitationSerializer(LeagueTermsSerializer):
    name = serializers.CharField()
    season = serializers.ChoiceField(League.Season.values)
    kind = serializers.ChoiceField(League.Kind.values, source="league.kind")
    starts_on = serializers.DateField(source="league.starts_on", allow_null=True)
    ends_on = serializers.DateField(source="league.ends_on", allow_null=True)
    owner = serializers.CharField(help_text="The longest-standing one.")
    member_count = serializers.IntegerField()


class JoiningSerializer(AnonymityOfferSerializer):
    team_id = WholeNumber(default=None, allow_null=True)


class LeagueNameSerializer(serializers.Serializer[Any]):
    name = Text(max_length=MAX_NAME_LENGTH)


class NewLeagueSerializer(LeagueNameSerializer, AnonymityOfferSerializer):
    kind = serializers.ChoiceField(League.Kind.values, default=League.Kind.LEAGUE.value)
    season = serializers.ChoiceField(
        [League.Season.WEEK.value, League.Season.MONTH.value], default=League.Season.WEEK.value
    )
    weekdays_only = Flag(default=False)
    starts_on = serializers.DateField(default=None, allow_null=True, help_text="For a cup.")
    ends_on = serializers.DateField(default=None, allow_null=True, help_text="For a cup.")
    teams = serializers.ListField(child=Text(), default=list, max_length=teams.MAX_TEAMS)
    needs_approval = Flag(default=False, help_text="Always so for a class.")
    hides_table = Flag(default=False, help_text="For a class.")
    language = serializers.ChoiceField(
        LANGUAGES, allow_blank=True, required=False, help_text="Yours, if left out."
    )


class LeagueOptionsSerializer(serializers.Serializer[Any]):
    needs_approval = Flag(required=False)
    hides_table = Flag(required=False)
    members_pick_teams = Flag(required=False)
    language = serializers.ChoiceField(LANGUAGES, allow_blank=True, required=False)


class WeekdaysSerializer(serializers.Serializer[Any]):
    weekdays_only = Flag()


class NewOwnerSerializer(serializers.Serializer[Any]):
    player_id = WholeNumber(min_value=1)
