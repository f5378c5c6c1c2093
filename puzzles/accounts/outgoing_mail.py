"""Sending mail from a worker, until the mail server takes it.

A reset is recorded whether or not an account has the address, and the worker connects either
way. So neither the answer, its timing nor an outage tells the two apart.
"""

import logging
import smtplib
import ssl
from datetime import datetime, timedelta

from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction

from puzzles.accounts import addresses, recovery
from puzzles.core import locks, outside, owed
from puzzles.models.mail import MAX_DESTINATION_LENGTH, ConfirmationRequest, MailFault, ResetRequest
from puzzles.models.owed import OwedCall
from puzzles.players.models import Player

logger = logging.getLogger(__name__)

FIRST_PAUSE = timedelta(seconds=10)
LONGEST_PAUSE = timedelta(minutes=5)
GIVE_UP_AFTER = timedelta(days=1)
_RETRIES = owed.Retries(FIRST_PAUSE, LONGEST_PAUSE, GIVE_UP_AFTER)


def request_reset(email: str, site_url: str, destination: str, now: datetime) -> None:
    """Asking again before the mail has gone still makes one mail."""
    ResetRequest.objects.update_or_create(
        email=recovery.address_to_mail(email),
        defaults={
            "site_url": site_url,
            "destination": destination if len(destination) <= MAX_DESTINATION_LENGTH else "",
            "asked_at": now,
            "due_at": now,
            "tries": 0,
        },
    )


@transaction.atomic
def request_confirmation(player: Player, site_url: str, now: datetime) -> None:
    locks.lock_player(player)
    ConfirmationRequest.objects.update_or_create(
        address=addresses.state_of(player),
        defaults={"site_url": site_url, "asked_at": now, "due_at": now, "tries": 0},
    )


def failure(now: datetime) -> str | None:
    """Why mail is not going out, as a sentence that names no address. None while all is well."""
    if fault := MailFault.objects.first():
        return fault.reason
    resets, confirmations = ResetRequest.objects.all(), ConfirmationRequest.objects.all()
    if owed.is_neglected(resets, now) or owed.is_neglected(confirmations, now):
        if outside.is_paused():
            return "Mail is waiting, because sending is paused since the site was restored."
        return "Mail is waiting, and no worker is sending it."
    return None


def send_next(now: datetime) -> bool:
    """Try the request that has been due longest, resets first, and say whether there was one."""
    resets = ResetRequest.objects.all()
    confirmations = ConfirmationRequest.objects.select_related("address__user")
    return owed.try_next(resets, _RETRIES, now, make=_try_reset, give_up=_give_up) or owed.try_next(
        confirmations, _RETRIES, now, make=_try_confirmation, give_up=_give_up
    )


def _give_up(request: OwedCall) -> None:
    logger.error("Gave up on a mail after %s tries.", request.tries)


def _try_reset(request: ResetRequest) -> bool:
    return _try(recovery.reset_mail(request.email, request.site_url, request.destination))


def _try_confirmation(request: ConfirmationRequest) -> bool:
    return _try(recovery.confirmation_mail(request.address, request.site_url))


def _try(message: mail.EmailMessage | None) -> bool:
    """Whether the request is done with."""
    is_done = False
    try:
        with mail.get_connection() as connection:
            MailFault.objects.filter(after_connecting=False).delete()
            is_done = message is None or _deliver(message, connection)
    # SMTP's errors are OSErrors. A password that SMTP cannot carry is a ValueError.
    except (OSError, ValueError) as error:
        if not is_done:
            _record_fault(error, after_connecting=False)
    return is_done


def _deliver(message: mail.EmailMessage, connection: BaseEmailBackend) -> bool:
    try:
        connection.send_messages([message])
    except smtplib.SMTPRecipientsRefused as error:
        ((code, reply),) = error.recipients.values()
        # 5.7 is the server's policy, such as "relaying denied", and no fault of this mailbox.
        if reply.startswith(b"5.7."):
            _record_fault(smtplib.SMTPResponseException(code, reply), after_connecting=True)
            return False
        logger.warning("The mail server refused a mail's recipient, with code %s.", code)
        return code >= 500
    except OSError as error:
        _record_fault(error, after_connecting=True)
        return False
    except ValueError:
        logger.warning("A mail's address cannot be written in a mail header.")
        return True
    MailFault.objects.all().delete()
    return True


def _record_fault(error: Exception, *, after_connecting: bool) -> None:
    reason = _in_words(error)
    logger.error("Could not send a mail. %s", reason)
    MailFault.objects.update_or_create(
        pk=1, defaults={"reason": reason, "after_connecting": after_connecting}
    )


def _in_words(error: Exception) -> str:
    """Never the server's own words, which may repeat the address."""
    if isinstance(error, smtplib.SMTPAuthenticationError | UnicodeError):
        return "The mail server does not take the user name and password in EMAIL_URL."
    if isinstance(error, smtplib.SMTPResponseException):
        return f"The mail server refuses the site's mail, with code {error.smtp_code}."
    if isinstance(error, smtplib.SMTPNotSupportedError):
        return "The mail server does not offer the encryption or sign-in that EMAIL_URL asks for."
    if isinstance(error, ssl.SSLError):
        return "No secure connection can be made to the mail server. Check its certificate."
    return "The mail server cannot be reached, or does not answer."
