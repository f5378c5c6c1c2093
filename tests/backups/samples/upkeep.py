from puzzles.core import outside
from puzzles.models.upkeep import BackupState, TimeZoneUse


def add(player, now):
    outside.pause(now)
    BackupState.objects.create(pk=1, made_at=now)
    TimeZoneUse.objects.create(zone="UTC", since=now)
