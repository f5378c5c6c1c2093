from puzzles.models.chat import ChatPost, PostKind, Webhook
from puzzles.models.league import League


def add(player, now):
    # No site allows this host, so a worker on a restored copy connects to nothing.
    webhook = Webhook.objects.create(
        league=League.objects.earliest("created_at"),
        address="https://chat.invalid/hooks/sample",
        site_url="https://flip.test/",
        added_at=now,
        next_day=now.date(),
    )
    webhook.consents.add(webhook.league.memberships.get(player=player))
    ChatPost.objects.create(
        webhook=webhook, kind=PostKind.TEST, day=now.date(), asked_at=now, due_at=now
    )
