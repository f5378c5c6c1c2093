from datetime import timedelta

from puzzles.reminders import keys


def add(player, now):
    keys.signing_key()
    player.reminders.create(
        endpoint="https://push.invalid/sample",
        hour=18,
        time_zone="Europe/Paris",
        site_host="flip.test",
        asked_at=now,
        due_at=now + timedelta(days=10_000),
    )
