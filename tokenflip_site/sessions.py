"""Django's database sessions and sign-ins, read with less work.

Nothing is kept between requests, so a sign-out or a new password counts at once in every process.
"""

from datetime import datetime
from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.utils import timezone

from puzzles.core import rows
from puzzles.players.models import Player
from puzzles.web.identity import SIGN_IN_ENDS_KEY
from tokenflip_site.outages import is_outage

_DJANGOS_BACKEND = "django.contrib.auth.backends.ModelBackend"


class PlayerBackend(ModelBackend):
    def get_user(self, user_id: Any) -> Player | None:
        player = rows.find(Player, id=user_id)
        return player if player and self.user_can_authenticate(player) else None


# Django signs a session with its class's name, so another name would sign everyone out.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        stored = rows.find(Session, session_key=self.session_key)
        if stored is None or stored.expire_date <= timezone.now():
            self._session_key = None
            return {}
        data = self.decode(stored.session_data)
        # Release 1.0.0 signed people in with Django's own backend.
        if data.get(BACKEND_SESSION_KEY) == _DJANGOS_BACKEND:
            data[BACKEND_SESSION_KEY] = f"{__name__}.PlayerBackend"
        return data

    def get_expiry_date(self, **kwargs: Any) -> datetime:
        """Django can end a session with the browser or at a set time. A pupil's needs both."""
        if ends_at := self.get(SIGN_IN_ENDS_KEY):
            return datetime.fromisoformat(ends_at)
        return super().get_expiry_date(**kwargs)

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as error:
            # Django takes any failed write for a session that has been deleted, and answers 400.
            if error.__context__ and is_outage(error.__context__):
                raise error.__context__ from error.__context__.__cause__
            raise
