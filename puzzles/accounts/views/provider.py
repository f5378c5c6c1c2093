"""Going to the site's OpenID Connect provider, coming back, and signing up through it."""

import time
from datetime import timedelta
from typing import Any

from allauth.account import app_settings
from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount import views as allauth_views
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.internal.flows import signup
from allauth.socialaccount.models import SocialAccount
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from puzzles.accounts.allauth_forms import ProviderSignupForm
from puzzles.accounts.views import adapters, proof
from puzzles.accounts.views.sign_in import SigningUp
from puzzles.accounts.ways_in import PROVIDER_ID
from puzzles.web.decorators import sign_in_first
from puzzles.web.identity import current_account
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import limited, runs_in
from puzzles.web.limits.table import CHANGE, SIGN_UP

# On a shared device, a sign-up left unfinished must not pass to whoever sits down next.
SIGN_UP_WAITS = timedelta(minutes=15)
# requests' errors are OSErrors. The rest come of an answer that is not OpenID Connect.
_PROVIDER_FAULTS = (OSError, LookupError, AttributeError)


@runs_in(pools.PROVIDER)
@limited(CHANGE)
@require_POST
@never_cache
def leave(request: HttpRequest) -> HttpResponse:
    provider = get_adapter().get_provider(request, PROVIDER_ID)
    process, destination = request.POST.get("process"), get_next_redirect_url(request)
    if process not in (adapters.LINK, adapters.PROVE):
        process = adapters.SIGN_IN
    elif not (account := current_account(request)):
        return sign_in_first(request)
    elif process == adapters.LINK and not proof.is_fresh(request, account):
        return proof.ask(request)
    # Whoever last used this browser may still be signed in at the provider.
    again = {"prompt": "login", "max_age": app_settings.REAUTHENTICATION_TIMEOUT}
    asking = {} if process == adapters.SIGN_IN else again
    try:
        address = provider.redirect(request, process, destination, auth_params=asking).url
    except _PROVIDER_FAULTS as error:
        return adapters.provider_failed(request, error, {"process": process, "next": destination})
    # Not a redirect. Browsers hold each one after a form to the CSP's form-action, and a provider
    # may pass the visitor on to hosts that the site cannot know.
    response = render(request, "account/leaving.html", {"address": address, "name": provider.name})
    response["Refresh"] = f"0; url={address}"
    return response


@runs_in(pools.PROVIDER)
@limited(reads=CHANGE)
@require_GET
@never_cache
def come_back(request: HttpRequest, provider_id: str) -> Any:
    get_adapter().get_provider(request, provider_id)
    # It loads requests and jwt, so only a site with a provider gets this far.
    from allauth.socialaccount.providers.openid_connect.views import callback  # noqa: PLC0415

    try:
        return callback(request, provider_id)
    except _PROVIDER_FAULTS as error:
        return adapters.provider_failed(request, error, {})


@limited(SIGN_UP)
class SignupView(SigningUp, allauth_views.SignupView):  # type: ignore[misc]
    template_name = "account/signup_provider.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        pending = signup.get_pending_signup(request)
        if pending and (
            time.time() - pending.state[adapters.ANSWERED_AT] > SIGN_UP_WAITS.total_seconds()
            or SocialAccount.objects.filter(uid=pending.account.uid).exists()
        ):
            signup.clear_pending_signup(request)
            words = gettext("That sign-in with %(provider)s has expired. Please try again.")
            return adapters.turn_back(request, words, pending.state)
        return super().dispatch(request, *args, **kwargs)

    def get_form_class(self) -> Any:
        return ProviderSignupForm

    def get_authenticated_redirect_url(self) -> str:
        return reverse("today")
