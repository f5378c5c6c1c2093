import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from puzzles.accounts import lifecycle
from puzzles.players.models import Player


class Command(changepassword.Command):
    help = "Change an account's password, and revoke its API tokens."

    def handle(self, *args: Any, **options: Any) -> str | None:
        report = super().handle(*args, **options)
        name = options["username"] or getpass.getuser()
        lifecycle.revoke_tokens(Player.objects.get_by_natural_key(name))
        return report
