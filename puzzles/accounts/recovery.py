"""The mail for someone who has forgotten their password, and the mail that makes it possible."""

from datetime import timedelta
from email.utils import parseaddr, quote

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core import mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode, urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext, gettext_lazy, override

from puzzles.accounts import addresses, lifecycle
from puzzles.core import site
from puzzles.core.errors import Conflict, Invalid
from puzzles.models.site import DEFAULT_NAME
from puzzles.players.models import Player

MAX_ACCOUNTS_IN_A_MAIL = 20
NO_MAIL = gettext_lazy(
    "This site is not set up to send email. Ask whoever runs it to give you a new password."
)
BAD_LINK = gettext_lazy("This link no longer works, or was not copied whole. Ask for a new one.")


def link_hours() -> int:
    return timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT) // timedelta(hours=1)


def address_to_mail(email: str) -> str:
    if not settings.MAIL_ENABLED:
        raise Conflict("mail_not_configured", str(NO_MAIL))
    email = lifecycle.clean_email(email)
    if not email:
        raise Invalid("bad_email", gettext("Enter the email address of your account."))
    return email


def reset_mail(email: str, site_url: str, destination: str = "") -> mail.EmailMessage | None:
    """One mail for all the accounts at an address, if there are any."""
    players = Player.objects.accounts().filter(email__iexact=email, is_active=True).order_by("pk")
    # In the link, because a mail program may open it in another browser.
    query = f"?{urlencode({'next': destination})}" if destination else ""
    readers = list(addresses.able_to_reset(players)[:MAX_ACCOUNTS_IN_A_MAIL])
    links = [
        (player.username, site_url.rstrip("/") + _reset_path(player) + query) for player in readers
    ]
    if not links:
        return None
    name = site.name()
    context = {"links": links, "hours": link_hours(), "site_name": name}
    with override(readers[0].language_in_use):
        body = render_to_string("account/reset_mail.txt", context)
        subject = gettext("Choose a new %(site)s password") % {"site": name}
    return mail.EmailMessage(subject, body, _sender(name), [email])


def confirmation_mail(address: EmailAddress, site_url: str) -> mail.EmailMessage:
    name = site.name()
    link = site_url.rstrip("/") + addresses.confirmation_path(address)
    context = {"link": link, "name": address.user.username, "site_name": name}
    with override(address.user.language_in_use):
        body = render_to_string("account/confirmation_mail.txt", context)
        subject = gettext("Confirm your address for %(site)s") % {"site": name}
    return mail.EmailMessage(subject, body, _sender(name), [address.email])


def _sender(site_name: str) -> str:
    """The site's name stands in for the program's. A sender that the operator named is kept."""
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    if name != DEFAULT_NAME or name == site_name:
        return settings.DEFAULT_FROM_EMAIL
    return f'"{quote(site_name)}" <{address}>'


def owner_of_link(link: str) -> Player:
    """The account whose password a mailed link may still set."""
    try:
        *_, encoded_id, token = link.partition("?")[0].rstrip("/").split("/")
        player = Player.objects.accounts().get(
            pk=int(urlsafe_base64_decode(encoded_id)), is_active=True
        )
    except (ValueError, Player.DoesNotExist):
        raise Invalid("bad_link", str(BAD_LINK)) from None
    if not default_token_generator.check_token(player, token):
        raise Invalid("bad_link", str(BAD_LINK))
    return player


def _reset_path(player: Player) -> str:
    player_id = urlsafe_base64_encode(str(player.pk).encode())
    token = default_token_generator.make_token(player)
    return reverse("account_choose_password", args=[player_id, token])
