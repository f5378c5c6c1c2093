"""The limit on asking for reset links, which spares people whose mail could not be sent."""

from dataclasses import replace

from django.http import HttpRequest
from django.utils import timezone

from puzzles.accounts import outgoing_mail
from puzzles.web.limits import table


def _caller_while_mail_works(request: HttpRequest) -> str:
    return "" if outgoing_mail.failure(timezone.now()) else table.caller(request)


# An address's share still counts, since it bounds how many requests can be waiting.
RESET = replace(
    table.RESET,
    rates=tuple(
        replace(rate, per=_caller_while_mail_works) if rate.per is table.caller else rate
        for rate in table.RESET.rates
    ),
)
