"""Signing up, and getting back in without the password."""

from typing import TYPE_CHECKING, Any

from allauth.account import views as allauth_views
from allauth.account.utils import get_next_redirect_url
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from puzzles.accounts import (
    guest_preview,
    idle_guests,
    lifecycle,
    outgoing_mail,
    recovery,
    tasks,
    ways_in,
)
from puzzles.accounts.forms import NewPasswordForm, ResetForm
from puzzles.accounts.views import adapters, confirming, guest_choice, proof
from puzzles.accounts.views.guest_choice import Choice
from puzzles.accounts.views.limits import RESET
from puzzles.core.queueing import wake
from puzzles.web import admission
from puzzles.web.forms import bound, showing_refusals
from puzzles.web.identity import current_account, session_guest
from puzzles.web.limits import pools
from puzzles.web.limits.declaring import limited, runs_in
from puzzles.web.limits.table import CHANGE, SIGN_IN, SIGN_UP

if TYPE_CHECKING:
    from django.views.generic import FormView

    _AllauthView = FormView[Any]
else:
    _AllauthView = object

# Where the visitor was going when they found that they had forgotten the password.
_NEXT_KEY = "next_after_reset"


@limited(SIGN_IN)
class SignInView(allauth_views.LoginView):  # type: ignore[misc]
    def get_context_data(self, **context: Any) -> Any:
        return super().get_context_data(provider=ways_in.provider_name(), **context)

    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)
        if confirming.is_wanted(form.user):
            messages.info(self.request, gettext("Please confirm your email address in Settings."))
        return response


@limited(CHANGE)
class SignOutView(allauth_views.LogoutView):  # type: ignore[misc]
    pass


class SigningUp(_AllauthView):
    """What every way of signing up shares: the guest's play, and confirming the address."""

    extra_context = {"guest_days": idle_guests.KEPT_WITH_A_RESULT.days}

    def get_context_data(self, **context: Any) -> Any:
        context["provider"] = ways_in.provider_name()
        if guest := session_guest(self.request):
            context["effects"] = guest_preview.effects_of_sign_up(guest, timezone.now())
            answer = self._answer()
            context["is_mine"] = answer is Choice.KEEP or (
                answer is Choice.ASK and not guest_choice.was_left_out(self.request, guest)
            )
        return super().get_context_data(**context)

    def _answer(self) -> Choice:
        """A form that was opened before the guest played has no box, so they are asked next."""
        if "keep_guest_play" in self.request.POST:
            return Choice.KEEP
        return Choice.LEAVE if "guest_play_shown" in self.request.POST else Choice.ASK

    def form_valid(self, form: forms.Form) -> Any:
        guest_choice.choose(self.request, self._answer())
        # Someone else may have taken the name since the form checked it.
        with showing_refusals(form):
            response = super().form_valid(form)
            account = current_account(self.request)
            if account and confirming.send_link(self.request, account):
                confirming.say_link_is_sent(self.request, account)
            return response
        return self.form_invalid(form)


@limited(SIGN_UP)
class SignupView(SigningUp, allauth_views.SignupView):  # type: ignore[misc]
    def closed(self) -> HttpResponse:
        if not (settings.OIDC and admission.may_sign_up(self.request, through_provider=True)):
            return adapters.closed_page(self.request)
        context = {"provider": ways_in.provider_name(), "redirect_field_value": self.get_next_url()}
        status = 403 if self.request.method == "POST" else 200
        return render(self.request, "account/signup_provider_only.html", context, status=status)


@limited(RESET)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def reset_page(request: HttpRequest) -> HttpResponse:
    form = bound(ResetForm, request)
    if form.is_valid():
        with showing_refusals(form):
            email, site_url = form.cleaned_data["email"], request.build_absolute_uri("/")
            destination = get_next_redirect_url(request) or ""
            outgoing_mail.request_reset(email, site_url, destination, timezone.now())
            wake(tasks.send_mail)
            query = f"?{urlencode({'next': destination})}" if destination else ""
            return redirect(reverse("account_reset_password_done") + query)
    context = {"form": form, "no_mail": None if settings.MAIL_ENABLED else recovery.NO_MAIL}
    return render(request, "account/reset.html", context)


@require_http_methods(["GET", "HEAD"])
def reset_sent_page(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_ENABLED:
        return redirect("account_reset_password")
    return render(request, "account/reset_sent.html", {"hours": recovery.link_hours()})


@runs_in(pools.PASSWORDS)
@limited(CHANGE)
class ChoosePasswordView(auth_views.PasswordResetConfirmView):
    """Django checks the link, and takes its secret out of the address bar."""

    template_name = "account/choose_password.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # Django drops the query along with the secret.
        if destination := get_next_redirect_url(request):
            request.session[_NEXT_KEY] = destination
        return super().dispatch(request, *args, **kwargs)

    def get_form(self, form_class: Any = None) -> NewPasswordForm:
        return bound(NewPasswordForm, self.request)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        context["destination"] = self.request.session.get(_NEXT_KEY)
        return super().get_context_data(account=self.user, hours=recovery.link_hours(), **context)

    def form_valid(self, form: NewPasswordForm) -> HttpResponse:
        with showing_refusals(form):
            lifecycle.set_password(self.user, form.cleaned_data["new_password"])
            del self.request.session[auth_views.INTERNAL_RESET_SESSION_TOKEN]
            next_url = self.request.session.pop(_NEXT_KEY, settings.LOGIN_REDIRECT_URL)
            if self.user.is_active:
                login(self.request, self.user)
            messages.success(self.request, gettext("Your new password is saved."))
            proof.point_to_other_ways(self.request, self.user)
            return redirect(next_url)
        return self.form_invalid(form)
