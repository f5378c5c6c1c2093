"""Whether a visitor may make an account, by the rule that the site's owner has chosen."""

from urllib.parse import urlsplit

from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext

from puzzles.core import site
from puzzles.core.errors import Withheld
from puzzles.models.league import League
from puzzles.models.site import SiteDetails

SignUp = SiteDetails.SignUp
# In the session, since signing up with a passkey or the provider takes several requests.
_INVITATION_KEY = "invitation"


def may_sign_up(request: HttpRequest, *, through_provider: bool = False) -> bool:
    """Without `through_provider`, it answers for a password and for a passkey."""
    return _allows(site.details(), request, through_provider)


def require_sign_up(request: HttpRequest) -> None:
    details = site.details()
    if not _allows(details, request, through_provider=False):
        raise Withheld("sign_up_closed", refusal(details))


def offers_sign_up(details: SiteDetails, request: HttpRequest) -> bool:
    """Whether a page should link to the sign-up page, because some way of signing up is open."""
    return _allows(details, request, through_provider=True)


def refusal(details: SiteDetails) -> str:
    if details.sign_up == SignUp.INVITATION:
        return gettext("You need an invitation to sign up here. Ask a member for a current link.")
    if details.needs_provider:
        return gettext("New accounts here are made only through your school or workplace.")
    return gettext("This site is not taking new accounts.")


def note_invitation(request: HttpRequest, link_or_code: str) -> None:
    """Remember a league's invitation, or the owner's, if sign-up needs one and this one is good."""
    details, code = site.details(), _code_in(link_or_code)
    if details.sign_up == SignUp.INVITATION and _invites(details, code):
        request.session[_INVITATION_KEY] = code


def _code_in(link_or_code: str) -> str:
    try:
        path = urlsplit(link_or_code.strip()).path
    except ValueError:
        return ""
    return path.rstrip("/").rpartition("/")[2].lower()


def _allows(details: SiteDetails, request: HttpRequest, through_provider: bool) -> bool:
    if details.sign_up == SignUp.INVITATION:
        # Checked again, because the link may have been replaced since it was opened.
        return _invites(details, getattr(request, "session", {}).get(_INVITATION_KEY, ""))
    if details.needs_provider:
        return through_provider
    return details.sign_up == SignUp.OPEN


def _invites(details: SiteDetails, code: str) -> bool:
    return (code.isascii() and code.isalnum()) and (
        constant_time_compare(code, details.invite_code)
        or League.objects.filter(invite_code=code).exists()
    )
