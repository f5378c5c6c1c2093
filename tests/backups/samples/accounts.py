from allauth.account.models import EmailAddress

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
    MailFault.objects.create(reason="The mail server does not answer.", after_connecting=False)
