from typing import Any

from rest_framework import serializers


class AnonymityOfferSerializer(serializers.Serializer[Any]):
    anonymous = serializers.BooleanField(
        default=False,
        help_text="True makes the caller anonymous outside their leagues. False changes nothing.",
    )
