from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from puzzles.reminders import subscribing
from puzzles.reminders.views import DEVICE_KEY


@receiver(user_logged_out)
def _end_this_devices_reminder(request: HttpRequest, **_: Any) -> None:
    subscribing.sign_out(request.session.get(DEVICE_KEY, ""))
