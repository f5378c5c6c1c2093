"""The owner's blocked words, what players have reported, and names that were reset."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from puzzles.models.attempt import Attempt
from puzzles.players import names
from puzzles.players.models import Player

MAX_REASON_LENGTH = 200

# Insults in the shipped languages, leaving out those that are also somebody's name.
STANDARD_WORDS = """\
*fuck* shit shitty *shithead* *bullshit* cunt bitch* ass *asshole* *arsehole* *dickhead*
*cocksucker* pussy penis slut whore wanker twat porn *nigger* nigga *faggot* retard hitler
puta *mierda* *gilipollas* *pendejo* maricón *caralho* merda merde *putain* salope *connard* enculé
*scheiße* *arschloch* *fotze* *wichser* *hurensohn*
傻逼 操你妈 肏 まんこ ちんぽ 死ね شرموطة قحبة منيوك"""


class BlockedWords(models.Model):
    """One row. Until the owner saves a list, there is none and the standard words apply."""

    ONLY = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY, editable=False)
    # One a line.
    words = models.TextField(blank=True)

    class Meta:
        # Whoever may change the site's details may change these.
        default_permissions = ()
        constraints = [models.CheckConstraint(name="one_list_of_words", condition=Q(id=1))]

    def __str__(self) -> str:
        return "Blocked words"

    @classmethod
    def current(cls) -> "BlockedWords":
        return cls.objects.first() or cls(words="\n".join(STANDARD_WORDS.split()))


class Report(models.Model):
    """Of a result, or with no attempt of a name.

    Only a dismissal is stored. Any other verdict shows in the player or the attempt, so undoing
    it opens the report again.
    """

    # None records a dismissal of something that the site itself had listed.
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="reports_made"
    )
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports")
    attempt = models.ForeignKey(Attempt, models.CASCADE, null=True, related_name="reports")
    # Of the name that was reported. Empty for a result.
    name_key = models.CharField(max_length=3 * names.MAX_LENGTH, blank=True)
    reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    made_at = models.DateTimeField()
    is_dismissed = models.BooleanField(default=False)

    class Meta:
        # Whoever may hide or strike may read them.
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                name="one_report_of_a_name",
                fields=["reporter", "player", "name_key"],
                condition=Q(attempt=None),
            ),
            models.UniqueConstraint(name="one_report_of_a_result", fields=["reporter", "attempt"]),
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"


class NameReset(models.Model):
    """The player cannot take the old name again. It signs them in until they choose a new one."""

    # How each name that a reset gives begins.
    PREFIX = "Player "

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="name_resets")
    old_name = models.CharField(max_length=names.MAX_LENGTH)
    old_key = models.CharField(max_length=3 * names.MAX_LENGTH, db_index=True)
    given_key = models.CharField(max_length=3 * names.MAX_LENGTH)
    reason = models.CharField(max_length=MAX_REASON_LENGTH)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Name reset {self.pk}"

    @classmethod
    def awaiting_a_name(cls, player: Player) -> "NameReset | None":
        """Every page asks, so the prefix spares nearly everyone the query."""
        if not player.username.startswith(cls.PREFIX):
            return None
        return player.name_resets.filter(given_key=player.name_key).last()
