"""A moderator's reasons. The standard ones are stored in English, and read in any language."""

from django.utils.translation import gettext, gettext_noop

ABOUT_A_NAME = (
    gettext_noop("The name is rude or hurtful."),
    gettext_noop("The name could be mistaken for someone else’s."),
    gettext_noop("The name gives away personal details."),
)
ABOUT_A_RESULT = (
    gettext_noop("The puzzle was solved with outside help."),
    gettext_noop("The puzzle was played on more than one account."),
)


def worded(reason: str) -> str:
    """A reason that the moderator wrote themselves stays as they wrote it."""
    return gettext(reason) if reason in ABOUT_A_NAME + ABOUT_A_RESULT else reason
