from django.urls import path

from puzzles.accounts.api import personal_data, tokens
from puzzles.accounts.api import settings as api_settings
from puzzles.accounts.api import sign_in as api_sign_in
from puzzles.accounts.views import (
    confirming,
    guest_play,
    passkeys,
    proof,
    provider,
    settings,
    sign_in,
    ways_in,
)
from puzzles.accounts.ways_in import PROVIDER_ID

pages = [
    path("accounts/", settings.settings_page, name="account_settings"),
    path("accounts/signup/", sign_in.SignupView.as_view(), name="account_signup"),
    path("accounts/login/", sign_in.SignInView.as_view(), name="account_login"),
    path("accounts/logout/", sign_in.SignOutView.as_view(), name="account_logout"),
    path("accounts/signup/passkey/", passkeys.SignupView.as_view(), name="account_passkey_signup"),
    path("accounts/login/passkey/", passkeys.sign_in_with_one, name="account_passkey_login"),
    path("accounts/provider/", provider.leave, name="account_provider"),
    path(
        "accounts/provider/callback/",
        provider.come_back,
        {"provider_id": PROVIDER_ID},
        name="openid_connect_callback",
    ),
    path("accounts/signup/provider/", provider.SignupView.as_view(), name="socialaccount_signup"),
    path("accounts/confirm/", proof.proof_page, name="account_reauthenticate"),
    path("accounts/confirm/passkey/", passkeys.prove, name="account_passkey_proof"),
    path("accounts/ways-in/", ways_in.ways_in_page, name="account_ways_in"),
    path("accounts/ways-in/passkey/", passkeys.add, name="account_add_passkey"),
    path("accounts/guest-play/", guest_play.guest_play_page, name="account_guest_play"),
    path("accounts/anonymity/", settings.change_anonymity, name="account_anonymity"),
    path("accounts/email/", settings.email_page, name="account_email"),
    path("accounts/email/send-link/", confirming.send_link_again, name="account_send_confirmation"),
    path(
        "accounts/email/confirm/<str:key>/",
        confirming.ConfirmView.as_view(),
        name="account_confirm_email",
    ),
    path("accounts/password/change/", settings.password_page, name="account_change_password"),
    path("accounts/password/reset/", sign_in.reset_page, name="account_reset_password"),
    path(
        "accounts/password/reset/done/",
        sign_in.reset_sent_page,
        name="account_reset_password_done",
    ),
    path(
        "accounts/password/choose/<slug:uidb64>/<slug:token>/",
        sign_in.ChoosePasswordView.as_view(),
        name="account_choose_password",
    ),
    path("accounts/tokens/", settings.tokens_page, name="account_tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", settings.revoke_token, name="account_revoke"),
    path("accounts/data/", settings.data_file, name="account_data"),
    path("accounts/delete/", settings.delete_page, name="account_delete"),
]

api = [
    path("account/", api_settings.AccountView.as_view(), name="account"),
    path("account/name/", api_settings.NameView.as_view(), name="account_name"),
    path("account/anonymity/", api_settings.AnonymityView.as_view(), name="account_anonymity"),
    path("account/email/", api_settings.EmailView.as_view(), name="account_email"),
    path("account/password/", api_settings.PasswordView.as_view(), name="account_password"),
    path("account/signup/", api_sign_in.SignUpView.as_view(), name="signup"),
    path("account/login/", api_sign_in.SignInView.as_view(), name="login"),
    path("account/logout/", api_sign_in.SignOutView.as_view(), name="account_logout"),
    path("account/password-reset/", api_sign_in.PasswordResetView.as_view(), name="password_reset"),
    path(
        "account/password-reset/confirm/",
        api_sign_in.ChoosePasswordView.as_view(),
        name="account_choose_password",
    ),
    path("account/tokens/", tokens.TokensView.as_view(), name="tokens"),
    path("account/tokens/<int:token_id>/", tokens.TokenView.as_view(), name="token"),
    path("account/data/", personal_data.PersonalDataView.as_view(), name="account_data"),
    path("account/delete/", api_settings.DeletionView.as_view(), name="account_delete"),
]
