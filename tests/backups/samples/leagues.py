from puzzles.leagues import teams
from puzzles.models.chat import ChatPost, PostKind, Webhook
from puzzles.models.league import League
from puzzles.players.models import Player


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
    team = teams.create(webhook.league, "Reds", now)
    teams.assign(player, webhook.league_id, {player.pk: team.pk}, now)
    outsider = Player.objects.get(username="cleo")
    webhook.league.requests.create(player=outsider, team=team, asked_at=now)
    ChatPost.objects.create(
        webhook=webhook, kind=PostKind.TEST, day=now.date(), asked_at=now, due_at=now
    )
