"""The whole of the privacy page's list: what is stored, what a browser keeps, and who gets it."""

from datetime import timedelta

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.utils.translation import gettext

from puzzles.core import site
from puzzles.owner.views.stored import Line, on_the_site, period
from puzzles.web.account_cookie import ACCOUNT_COOKIE, ANSWER_COOKIE
from puzzles.web.identity import GUEST_COOKIE


def listing() -> dict[str, list[Line]]:
    return {
        "on_the_site": on_the_site(),
        "in_the_browser": _in_the_browser(),
        "seen_by": _seen_by(),
        "leaving": _leaving(),
    }


def _in_the_browser() -> list[Line]:
    session = period(timedelta(seconds=settings.SESSION_COOKIE_AGE))
    forms = period(timedelta(seconds=settings.CSRF_COOKIE_AGE))
    return [
        Line(
            gettext("Who you are"),
            gettext(
                "The cookie “%(session)s” ties you to a session in our database. The cookie "
                "“%(guest)s” remembers a guest’s play while an account is signed in, and "
                "whether you said that it is not yours."
            )
            % {"session": settings.SESSION_COOKIE_NAME, "guest": GUEST_COOKIE},
            gettext(
                "They last %(period)s from when they were last renewed. Signing out ends the "
                "session."
            )
            % {"period": session},
        ),
        Line(
            gettext("Forms"),
            gettext(
                "The cookie “%(forms)s” stops other sites from sending forms as you. The cookie "
                "“%(notices)s” carries a notice to the next page. The cookie “to_https” checks "
                "that you reach the site’s secure address."
            )
            % {"forms": settings.CSRF_COOKIE_NAME, "notices": CookieStorage.cookie_name},
            gettext(
                "The first lasts %(period)s, the second until the notice is shown, and the "
                "third a few seconds."
            )
            % {"period": forms},
        ),
        Line(
            gettext("Language"),
            gettext(
                "If you pick a language while you are signed out, the cookie “%(language)s” "
                "remembers it."
            )
            % {"language": settings.LANGUAGE_COOKIE_NAME},
            gettext("It lasts %(period)s.") % {"period": session},
        ),
        Line(
            gettext("Storage"),
            gettext(
                "Your browser keeps your theme and preferences, pencil marks, presses and "
                "lesson progress that have yet to be sent, forms that you have begun, and which "
                "notices you have dismissed."
            ),
            gettext(
                "Presses and progress go once sent. Clearing this site’s data removes the rest."
            ),
        ),
        Line(
            gettext("Offline play"),
            gettext(
                "Your browser keeps a page and some unrated boards that are the same for "
                "anyone, and the daily and offline boards that you have started, with your "
                "presses. The cookie “%(account)s” holds a code, not your name, that says whose "
                "games they are. The cookie “%(answer)s” tells the next page whether a guest’s "
                "play is yours."
            )
            % {"account": ACCOUNT_COOKIE, "answer": ANSWER_COOKIE},
            gettext(
                "Your games go when you are no longer signed in. Pencil marks wait for you for "
                "30 days, and anything unsent for a year. Deleting your account here removes "
                "them all."
            ),
        ),
    ]


def _seen_by() -> list[Line]:
    private = gettext("This site is private, so only people who are signed in can see these.")
    return [
        Line(
            gettext("Anyone"),
            gettext(
                "An account’s name, profile, daily results and ranked solves are public, and so "
                "is its credit on an accepted board. If you choose to be anonymous, the tables "
                "count you with no name, profile or replay. A guest is on no leaderboard."
            ),
            private if site.last_known().is_private else "",
        ),
        Line(
            gettext("Your leagues"),
            gettext(
                "Members see your name, profile, results, solves and rating, even if you are "
                "anonymous. Anyone who has a league’s invitation link can become a member, "
                "unless its owners approve each one: they see the name of whoever asks. Once a "
                "cup is over, its link shows the top three, but names nobody who is anonymous."
            ),
        ),
        Line(
            gettext("A race"),
            gettext(
                "Anyone who has its code or link sees its nicknames, results and solves. A "
                "league’s race is for its members alone."
            ),
        ),
        Line(
            gettext("Staff"),
            gettext(
                "Moderators see every account’s name and results. Curators see the boards that "
                "you send, with your name unless you are anonymous. Whoever runs the site can "
                "read all that is stored."
            ),
        ),
    ]


def _leaving() -> list[Line]:
    mail = (
        gettext(
            "A link to confirm your address or reset your password goes through the site’s mail "
            "server, with your address and name. The site sends no other mail."
        )
        if settings.MAIL_ENABLED
        else gettext("This site sends no mail.")
    )
    return [
        Line(gettext("Mail"), mail),
        Line(
            gettext("A league’s chat"),
            gettext(
                "If a league’s owner connects a chat, such as Slack or Discord, it is sent the "
                "league’s name and its members’ names, teams, ranks, moves and points. An "
                "anonymous member is named only if they agree, and we store that answer."
            ),
            gettext("Posts stay in the chat after an account is deleted."),
        ),
        Line(
            gettext("Files and shares"),
            gettext(
                "Those who can see a league’s or a race’s table can copy or download it. "
                "Curators can export boards with their credits. A result is shared only when "
                "you share it."
            ),
        ),
    ]
