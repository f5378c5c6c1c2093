"""The coach's explanation, as the API's schema describes it."""

from typing import Any

from rest_framework import serializers

from puzzles.web.api.board_input import cell_list


class CoachStepSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="Such as `edge`, `guess`, `forced` or `dead-end`.")
    reason = serializers.CharField()
    cell = serializers.IntegerField(allow_null=True, help_text="The press that this step makes.")
    area = cell_list(help_text="The tokens to look at.")
    clue = serializers.IntegerField(allow_null=True, help_text="The token that gives the reason.")
    tried = cell_list(help_text="The presses of a dead end, which last for this step only.")


class ExplanationSerializer(serializers.Serializer[Any]):
    """How a person could find par. The steps that have a cell are a shortest solution."""

    technique = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    description = serializers.CharField()
    guesses = serializers.IntegerField()
    effort = serializers.IntegerField()
    dropped = serializers.IntegerField(help_text="How many lines were dropped on the way.")
    symmetry = serializers.CharField(allow_null=True)
    steps = CoachStepSerializer(many=True)
