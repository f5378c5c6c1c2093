"""Refusals by the rules. `code` is for programs and `detail` for people."""

from django.utils.translation import gettext


class RuleError(Exception):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


class Invalid(RuleError):
    """The input can never be accepted."""


class Withheld(RuleError):
    """It exists, but this player may not see or do it now."""


class Conflict(RuleError):
    """The input does not fit what has already happened."""


class Missing(RuleError):
    """There is no such thing, or none that this player may know of."""

    def __init__(self, detail: str) -> None:
        super().__init__("not_found", detail)


class Vanished(Conflict):
    """The caller was merged into an account, deleted or signed out while their request ran."""

    def __init__(self) -> None:
        super().__init__(
            "other_player",
            gettext("The player on this browser has just changed. Reload the page."),
        )
