"""What the owner's rule for signing up leaves to teachers. A card counts as an invitation."""

from django.utils.translation import gettext

from puzzles.core import site
from puzzles.core.errors import Withheld


def require_new_pupils() -> None:
    if not site.details().takes_pupils:
        raise Withheld("sign_up_closed", gettext("This site is not taking new accounts."))


def require_handover() -> None:
    """It makes a full account with a password, which is a sign-up by another name."""
    if not site.details().takes_passwords:
        detail = gettext("On this site, a pupil’s account cannot be handed over.")
        raise Withheld("sign_up_closed", detail)
