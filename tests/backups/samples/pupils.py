from tests.pupil_factories import make_class


def add(player, now):
    make_class(player, "Zoë Okafor", now=now)
