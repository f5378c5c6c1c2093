from puzzles.models.mail import MailFault, ResetRequest


def add(player, now):
    ResetRequest.objects.create(
        email="ada@example.org", site_url="https://flip.test/", asked_at=now, due_at=now
    )
    MailFault.objects.create(reason="The mail server does not answer.", after_connecting=False)
