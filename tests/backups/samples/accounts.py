from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken

from puzzles.models.mail import ConfirmationRequest, MailFault, ResetRequest


def add(player, now):
    ResetRequest.objects.create(
        email="ada@example.org", site_url="https://flip.test/", asked_at=now, due_at=now
    )
    ConfirmationRequest.objects.create(
        address=EmailAddress.objects.create(user=player, email="new@example.org"),
        site_url="https://flip.test/",
        asked_at=now,
        due_at=now,
    )
    Authenticator.objects.create(
        user=player, type="webauthn", data={"name": "Phone", "credential": {"id": "AAAA"}}
    )
    SocialToken.objects.create(
        account=SocialAccount.objects.create(user=player, provider="oidc", uid="0123:ada"),
        app=SocialApp.objects.create(provider="openid_connect", name="Work", client_id="flip"),
        token="unused",
    )
    MailFault.objects.create(reason="The mail server does not answer.", after_connecting=False)
