from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from puzzles.accounts import lifecycle
from puzzles.players import names
from puzzles.players.models import Player


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": lifecycle.NO_MATCH,
        "account_inactive": lifecycle.SWITCHED_OFF,
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.tidy(username)
        names.validate_name(name)
        if not shallow and Player.objects.named(name).exists():
            raise ValidationError(names.NAME_TAKEN)
        return name

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        if lifecycle.is_switched_off(credentials["username"], credentials["password"]):
            raise self.validation_error("account_inactive")
