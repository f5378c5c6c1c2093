"""Where the site's rules and words replace allauth's."""

import logging
import time
from typing import Any

from allauth.account import app_settings
from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.internal.flows.login import record_authentication
from allauth.account.utils import passthrough_next_redirect_url
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from puzzles.accounts import lifecycle, ways_in
from puzzles.core import screening, site
from puzzles.players import names
from puzzles.players.models import Player
from puzzles.web import admission

logger = logging.getLogger(__name__)

# allauth's names for what a visit to the provider is for.
SIGN_IN, LINK, PROVE = "login", "connect", "redirect"
ANSWERED_AT = "answered_at"


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": lifecycle.NO_MATCH,
        "account_inactive": lifecycle.SWITCHED_OFF,
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return admission.may_sign_up(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.tidy(username)
        screening.validate_player_name(name)
        if not shallow and Player.objects.named(name).exists():
            raise ValidationError(names.NAME_TAKEN)
        return name

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        if lifecycle.is_switched_off(credentials["username"], credentials["password"]):
            raise self.validation_error("account_inactive")

    def respond_user_inactive(self, request: HttpRequest, user: Player) -> HttpResponse:
        messages.error(request, lifecycle.SWITCHED_OFF)
        return redirect(passthrough_next_redirect_url(request, reverse("account_login"), "next"))

    def get_login_stages(self) -> list[str]:
        """A passkey is another way in. allauth would ask for it after the password as well."""
        return []

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        """allauth cannot ask through a provider, so the views use `proof` instead."""
        return False


class PasskeyAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    """The names that a device shows in its list of passkeys."""

    def get_public_key_credential_rp_entity(self) -> Any:
        return super().get_public_key_credential_rp_entity() | {"name": site.name()}

    def get_public_key_credential_user_entity(self, user: Player) -> Any:
        return super().get_public_key_credential_user_entity(user) | {"name": user.username}


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_provider(self, request: HttpRequest, provider: str, client_id: Any = None) -> Any:
        """Not an installed app, since every process would then load it."""
        if not settings.OIDC:
            raise Http404
        from puzzles.accounts.provider import SiteProvider  # noqa: PLC0415

        return SiteProvider(request, settings.OIDC)

    def is_open_for_signup(self, request: HttpRequest, sociallogin: Any) -> bool:
        if not admission.may_sign_up(request, through_provider=True):
            raise ImmediateHttpResponse(closed_page(request))
        return True

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: dict[str, Any]) -> Any:
        """Only suggestions for the form. Some providers' user names are email addresses."""
        suggested = str(data.get("username") or data.get("first_name") or data.get("name") or "")
        sociallogin.user.username = suggested.partition("@")[0][: names.MAX_LENGTH]
        return sociallogin.user

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        # A sign-up waits in the session, which has no use for the provider's tokens.
        sociallogin.token = None
        sociallogin.state.pop("id_token", None)
        sociallogin.state[ANSWERED_AT] = time.time()
        if sociallogin.state["process"] != PROVE:
            return
        if sociallogin.user != request.user:
            words = gettext("That %(provider)s account is not the one that is linked to yours.")
            raise ImmediateHttpResponse(turn_back(request, words, sociallogin.state))
        # The browser carries the request to ask again, and so can leave it out.
        since = time.time() - app_settings.REAUTHENTICATION_TIMEOUT
        if sociallogin.proved_at and sociallogin.proved_at < since:
            words = gettext("%(provider)s did not ask who you are. Sign out there, then try again.")
            raise ImmediateHttpResponse(turn_back(request, words, sociallogin.state))
        record_authentication(request, sociallogin.user, "socialaccount", reauthenticated=True)

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: Any) -> str:
        return reverse("account_ways_in")

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: Any = None,
        exception: Exception | None = None,
        extra_context: Any = None,
    ) -> None:
        state = extra_context.get("state")
        if exception:
            raise ImmediateHttpResponse(provider_failed(request, exception, state))
        if state or "error" in request.GET:
            if state and error != "cancelled":
                logger.warning("The sign-in provider refused: %.80r", request.GET.get("error"))
            words = gettext("%(provider)s did not sign you in. Nothing was changed.")
        elif request.user.is_authenticated:
            # Back, or a reload, after a sign-in that worked.
            raise ImmediateHttpResponse(redirect(settings.LOGIN_REDIRECT_URL))
        else:
            words = gettext("That sign-in with %(provider)s has expired. Please try again.")
        raise ImmediateHttpResponse(turn_back(request, words, state or {}))


def closed_page(request: HttpRequest) -> HttpResponse:
    context = {"refusal": admission.refusal(site.details())}
    return render(request, "account/signup_closed.html", context, status=403)


def provider_failed(request: HttpRequest, error: Exception, state: dict[str, Any]) -> HttpResponse:
    logger.error("Could not use the provider at TOKENFLIP_OIDC_ISSUER: %.300r", error)
    words = gettext(
        "Signing in with %(provider)s is not working just now. "
        "Try again later, or ask whoever runs the site."
    )
    return turn_back(request, words, state)


def turn_back(request: HttpRequest, words: str, state: dict[str, Any]) -> HttpResponse:
    """To the page that led to the provider, still on the way to wherever they were going."""
    messages.error(request, words % {"provider": ways_in.provider_name()})
    pages = {LINK: "account_ways_in", PROVE: "account_reauthenticate"}
    query = {"next": state["next"]} if state.get("next") else None
    return redirect(reverse(pages.get(state.get("process", ""), "account_login"), query=query))
