"""Refusals by the rules. `code` is for programs and `detail` for people."""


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
