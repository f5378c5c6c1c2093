"""The privacy page's list of what is stored. Each period comes from the code that enforces it."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.utils.translation import gettext, gettext_lazy, ngettext

from puzzles.accounts import idle_guests, outgoing_mail
from puzzles.core import backups
from puzzles.desk.transfer import uploads
from puzzles.pupils import codes
from puzzles.races import pruning
from puzzles.reminders import reminding
from puzzles.web.limits import rates, table

_WITH_THE_PLAYER = gettext_lazy("It is kept until the account or the guest is deleted.")
_WITH_THE_ACCOUNT = gettext_lazy("It is kept until you delete the account.")


@dataclass(frozen=True)
class Line:
    subject: str
    what: str
    kept: str = ""
    # The labels of the models that this line accounts for. A test wants each that has a player.
    models: str = ""


def period(length: timedelta) -> str:
    if length.days:
        return ngettext("%(count)d day", "%(count)d days", length.days) % {"count": length.days}
    minutes = length // timedelta(minutes=1)
    return ngettext("%(count)d minute", "%(count)d minutes", minutes) % {"count": minutes}


def on_the_site() -> list[Line]:
    return [*_about_you(), *_your_play(), *_for_running_the_site()]


def _about_you() -> list[Line]:
    hours = codes.SIGN_IN_LASTS // timedelta(hours=1)
    return [
        Line(
            gettext("An account"),
            gettext(
                "We store your name, a hash of your password, your email address if you give "
                "one, whether you are anonymous, and when you joined, last signed in and last "
                "played."
            ),
            str(_WITH_THE_ACCOUNT),
            "players.Player account.EmailAddress",
        ),
        Line(
            gettext("A guest"),
            gettext(
                "If you play without an account, we store a random name that a cookie ties to you."
            ),
            gettext(
                "It is deleted with its play after %(period)s without a game. If it has no "
                "result, it goes after %(shorter)s without a game."
            )
            % {
                "period": period(idle_guests.KEPT_WITH_A_RESULT),
                "shorter": period(idle_guests.IDLE_LIMIT),
            },
        ),
        Line(
            gettext("Language"),
            gettext(
                "We store the language that you pick, or else the one of the last page that you "
                "read. Mail and reminders use it."
            ),
            str(_WITH_THE_ACCOUNT),
        ),
        Line(
            gettext("A pupil"),
            gettext(
                "We store the name that your teacher typed, your class, a hash of your card’s "
                "code, and your play, but no email address or password. Your class sees your name "
                "and your results. Its teachers also see what you play, and can download it. "
                "Everyone else sees “Anonymous”, and the site’s staff see a number. Only someone "
                "who runs the server could look your name up."
            ),
            gettext(
                "It is kept until a teacher deletes your account or your class. If you take the "
                "account over, the name and the code are deleted."
            )
            + " "
            + ngettext(
                "A sign-in ends with the browser, or after %(count)d hour.",
                "A sign-in ends with the browser, or after %(count)d hours.",
                hours,
            )
            % {"count": hours},
            "puzzles.Pupil",
        ),
        Line(
            gettext("API tokens"),
            gettext(
                "We store each token’s name, hash and last characters, and when it was made and "
                "used."
            ),
            gettext("It is kept until you revoke it, change your password or delete the account."),
            "puzzles.ApiToken",
        ),
        Line(
            gettext("Ways to sign in"),
            gettext(
                "For a passkey we store its name and public key, and when it was made and used. "
                "Your fingerprint, face or PIN never leaves your device. If you sign in through "
                "another service, we store the code that it knows you by, and when you linked "
                "and used it. That service learns when you sign in here."
            ),
            gettext("It is kept until you remove it or delete the account."),
            "mfa.Authenticator socialaccount.SocialAccount",
        ),
        Line(
            gettext("The daily reminder"),
            gettext(
                "If you turn it on, we store your hour and time zone, your browser’s push address "
                "and keys, when the last one was sent, and how many were sent since your last "
                "visit. Each goes through the company that runs your browser’s notifications, "
                "which cannot read it."
            ),
            ngettext(
                "It is kept until you turn it off, sign out on that device or delete the account, "
                "or until %(count)d reminder brings no visit.",
                "It is kept until you turn it off, sign out on that device or delete the account, "
                "or until %(count)d reminders in a row bring no visit.",
                reminding.MOST_WITHOUT_A_VISIT,
            )
            % {"count": reminding.MOST_WITHOUT_A_VISIT},
            "puzzles.Reminder",
        ),
        Line(
            gettext("Mail to you"),
            gettext(
                "We store the email address that is owed a link, while the mail waits to be sent."
            ),
            gettext("It is deleted once sent, or after %(period)s of trying.")
            % {"period": period(outgoing_mail.GIVE_UP_AFTER)},
            "puzzles.ResetRequest puzzles.ConfirmationRequest",
        ),
    ]


def _your_play() -> list[Line]:
    return [
        Line(
            gettext("Your play"),
            gettext(
                "We store every board that you start, with your presses, times and any help, "
                "and when you last opened a pack’s board. From these come your points, streaks, "
                "stars, Rush scores, rating and progress in lessons."
            ),
            str(_WITH_THE_PLAYER),
            "puzzles.Attempt puzzles.PeriodTotal puzzles.Streak puzzles.Run puzzles.LessonStep "
            "puzzles.PlayerRating puzzles.Encounter",
        ),
        Line(
            gettext("Divisions"),
            gettext(
                "We store your tier, the group that you were in each week, whether you went up "
                "or down, and whether you have turned divisions off."
            ),
            str(_WITH_THE_ACCOUNT),
            "puzzles.PlayerTier puzzles.Seat",
        ),
        Line(
            gettext("Leagues, cups and classes"),
            gettext(
                "We store when you joined and left each one, whether you run it or were removed, "
                "your teams, and any request to join. "
                "Each has its name, and the address of its chat if an owner adds one."
            ),
            gettext(
                "Your membership is kept until the league or your account is deleted. "
                "A request goes when you are let in or take it back, or the link is replaced."
            ),
            "puzzles.Membership puzzles.JoinRequest",
        ),
        Line(
            gettext("Homework"),
            gettext(
                "We store the homework that a teacher sets, and who it is for. The teachers of "
                "your class see your presses, moves, stars and help in it, and when you did it. "
                "Your classmates do not."
            ),
            gettext(
                "It is kept until a teacher deletes it or the class. "
                "Your tries at it stay with the rest of your play."
            ),
        ),
        Line(
            gettext("Races and challenges"),
            gettext(
                "We store your nickname, presses and results, and the races that you host. A "
                "new guest’s seat has a hash of a cookie, so that joining twice makes one seat."
            ),
            gettext(
                "Deleting an account removes its nickname and results; a race that it began "
                "stays, with no host. A guest’s nickname and results stay in the race after the "
                "guest is deleted. A race that is never started is deleted after %(period)s."
            )
            % {"period": period(pruning.LOBBY_KEPT)},
            "puzzles.Race puzzles.Racer",
        ),
        Line(
            gettext("Boards that you send"),
            gettext("We store the board, your title, the dates and the curator’s answer."),
            gettext(
                "They are kept until you delete the account. An accepted board and its title "
                "stay after that, without your name. So does the note of a curator who declined "
                "one, which only staff can read."
            ),
            "puzzles.Submission puzzles.Preview",
        ),
    ]


def _for_running_the_site() -> list[Line]:
    logged = (
        gettext("The site logs each request: its time, the kind of page and how it was answered.")
        if settings.LOG_REQUESTS
        else gettext("The site logs faults, with their time and the kind of page.")
    )
    return [
        Line(
            gettext("Moderation and staff"),
            gettext(
                "We store the reason if a moderator hides you or removes a result. For staff, "
                "we store their changes, the boards that they previewed and the files that they "
                "upload."
            ),
            gettext(
                "An upload is deleted after %(period)s. The record of changes stays, but a "
                "deleted account’s name is taken out of it."
            )
            % {"period": period(uploads.KEPT_FOR)},
            "admin.LogEntry puzzles.Upload",
        ),
        Line(
            gettext("Reports"),
            gettext(
                "If you report a name or a result, we store that you did, when and why. Moderators "
                "read the reason, but are not shown who sent it. If a moderator resets your name, "
                "we store the old name and the reason."
            ),
            gettext("A report is deleted with your account, or with the account that it is about."),
            "puzzles.Report puzzles.NameReset",
        ),
        Line(
            gettext("Totals"),
            gettext(
                "We count how many people played, came back and signed up each day, and how "
                "hard each board proved. The totals name nobody."
            ),
            gettext("They stay after an account or a guest is deleted."),
        ),
        Line(
            gettext("Limits on requests"),
            gettext(
                "To stop abuse, we count requests under a hash of your network address, cookie, "
                "account or the name tried at sign-in. The address itself is not stored."
            ),
            gettext("A counter expires within %(period)s.")
            % {"period": period(_longest_counter())},
        ),
        Line(
            gettext("Logs"),
            logged
            + " "
            + gettext("It does not log your network address, though a server in front of it may."),
            gettext("Whoever runs the site decides how long logs are kept."),
        ),
        Line(
            gettext("Backups"),
            gettext("A backup holds everything in the database at the time that it was made."),
            _backups_kept(),
        ),
    ]


def _backups_kept() -> str:
    if settings.BACKUP_DIR is None:
        return gettext(
            "What you delete stays in earlier backups, until whoever runs the site removes them."
        )
    return gettext(
        "What you delete stays in the daily backups for up to %(period)s, or longer if no new "
        "ones can be made. Whoever runs the site may keep other copies."
    ) % {"period": period(backups.KEPT_FOR)}


def _longest_counter() -> timedelta:
    limits = (one for one in vars(table).values() if isinstance(one, rates.Limit))
    window = max(rate.seconds for limit in limits for rate in limit.rates)
    return timedelta(seconds=window + rates.COUNTER_MARGIN)
