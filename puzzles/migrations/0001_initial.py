import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import puzzles.models.league


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("wanted", models.PositiveSmallIntegerField(verbose_name="how many")),
                ("width", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("height", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "min_par",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="lowest par"
                    ),
                ),
                (
                    "max_par",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="highest par"
                    ),
                ),
                (
                    "difficulty",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("easy", "Easy"),
                            ("medium", "Medium"),
                            ("hard", "Hard"),
                            ("expert", "Expert"),
                        ],
                        max_length=10,
                    ),
                ),
                ("symmetric", models.BooleanField(default=False)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                ("made", models.PositiveSmallIntegerField(default=0, editable=False)),
                ("stopped_because", models.CharField(blank=True, editable=False, max_length=200)),
            ],
            options={
                "verbose_name_plural": "batches",
            },
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "season",
                    models.CharField(
                        choices=[("week", "Weekly"), ("month", "Monthly")], max_length=5
                    ),
                ),
                (
                    "invite_code",
                    models.CharField(
                        default=puzzles.models.league.new_invite_code, max_length=24, unique=True
                    ),
                ),
                ("created_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Recipe",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "weekday",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "Monday"),
                            (1, "Tuesday"),
                            (2, "Wednesday"),
                            (3, "Thursday"),
                            (4, "Friday"),
                            (5, "Saturday"),
                            (6, "Sunday"),
                        ],
                        unique=True,
                    ),
                ),
                ("min_side", models.PositiveSmallIntegerField(verbose_name="smallest side")),
                ("max_side", models.PositiveSmallIntegerField(verbose_name="largest side")),
                ("min_par", models.PositiveSmallIntegerField(verbose_name="lowest par")),
                ("max_par", models.PositiveSmallIntegerField(verbose_name="highest par")),
                ("symmetric", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["weekday"],
            },
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("ending", models.CharField(max_length=4)),
                ("created_at", models.DateTimeField()),
                ("last_used_at", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Census",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("width", models.PositiveSmallIntegerField()),
                ("height", models.PositiveSmallIntegerField()),
                ("by_par", models.JSONField()),
            ],
            options={
                "verbose_name_plural": "censuses",
                "constraints": [
                    models.UniqueConstraint(
                        models.F("width"), models.F("height"), name="one_census_per_size"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rows", models.CharField(editable=False, max_length=110)),
                ("wrap", models.BooleanField(default=False, editable=False)),
                ("shapes", models.JSONField(blank=True, editable=False, null=True)),
                ("width", models.PositiveSmallIntegerField(editable=False)),
                ("height", models.PositiveSmallIntegerField(editable=False)),
                ("key", models.CharField(db_index=True, editable=False, max_length=32)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("generated", "Generated"),
                            ("drawn", "Drawn"),
                            ("imported", "Imported"),
                            ("practice", "Practice"),
                        ],
                        editable=False,
                        max_length=10,
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=80)),
                ("author", models.CharField(blank=True, max_length=80)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "review",
                    models.CharField(
                        choices=[
                            ("candidate", "Candidate"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                        ],
                        default="approved",
                        editable=False,
                        max_length=10,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("verified", "Verified"),
                            ("failed", "Failed"),
                        ],
                        default="pending",
                        editable=False,
                        max_length=10,
                    ),
                ),
                ("failure", models.CharField(blank=True, editable=False, max_length=200)),
                ("par", models.PositiveSmallIntegerField(editable=False, null=True)),
                ("solution", models.JSONField(editable=False, null=True)),
                ("solutions", models.PositiveBigIntegerField(editable=False, null=True)),
                (
                    "difficulty",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("easy", "Easy"),
                            ("medium", "Medium"),
                            ("hard", "Hard"),
                            ("expert", "Expert"),
                        ],
                        editable=False,
                        max_length=10,
                    ),
                ),
                ("difficulty_score", models.FloatField(editable=False, null=True)),
                (
                    "batch",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="puzzles",
                        to="puzzles.batch",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PracticeBoard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("order", models.CharField(max_length=120)),
                ("in_stock", models.BooleanField(default=False)),
                (
                    "puzzle",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="practice",
                        to="puzzles.puzzle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Daily",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField(unique=True)),
                ("key", models.CharField(editable=False, max_length=32, unique=True)),
                ("number", models.PositiveIntegerField(editable=False, null=True, unique=True)),
                (
                    "is_curated",
                    models.BooleanField(
                        default=False, editable=False, verbose_name="chosen by a curator"
                    ),
                ),
                ("voided_at", models.DateTimeField(editable=False, null=True)),
                ("void_notice", models.CharField(blank=True, editable=False, max_length=200)),
                ("recount_after", models.PositiveBigIntegerField(editable=False, null=True)),
                (
                    "puzzle",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, to="puzzles.puzzle"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "dailies",
                "permissions": [("void_daily", "Can void and restore a published day")],
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("first", "First"),
                            ("replay", "Replay"),
                            ("practice", "Practice"),
                            ("test", "Test"),
                        ],
                        max_length=10,
                    ),
                ),
                ("presses", models.JSONField(default=list)),
                ("score", models.PositiveSmallIntegerField(default=0)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("solved", "Solved"),
                            ("given_up", "Given Up"),
                        ],
                        default="playing",
                        max_length=10,
                    ),
                ),
                ("assisted", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                ("elapsed_ms", models.PositiveBigIntegerField(null=True)),
                ("on_time", models.BooleanField(default=False)),
                ("previewed", models.BooleanField(default=False)),
                ("claimed_late", models.BooleanField(default=False)),
                ("struck_at", models.DateTimeField(null=True)),
                ("strike_reason", models.CharField(blank=True, max_length=200)),
                ("approved", models.BooleanField(default=False)),
                ("ranked", models.BooleanField(default=False)),
                ("points", models.PositiveSmallIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "daily",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        to="puzzles.daily",
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        to="puzzles.puzzle",
                    ),
                ),
            ],
            options={
                "permissions": [("strike_attempt", "Can strike and restore results")],
            },
        ),
        migrations.CreateModel(
            name="ScoreCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score", models.PositiveSmallIntegerField()),
                ("players", models.IntegerField(default=0)),
                (
                    "daily",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="score_counts",
                        to="puzzles.daily",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Streak",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("length", models.PositiveIntegerField()),
                ("last_day", models.DateField()),
                ("best", models.PositiveIntegerField()),
                ("listed", models.BooleanField()),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("listed", True)),
                        fields=["last_day", "-length", "player"],
                        name="streak_table",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.CharField(max_length=20)),
                ("value", models.PositiveIntegerField()),
                ("players", models.IntegerField()),
            ],
            options={
                "verbose_name_plural": "tallies",
                "constraints": [
                    models.UniqueConstraint(
                        models.F("table"), models.F("value"), name="one_tally_per_value"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("source", models.BinaryField()),
                ("options", models.JSONField()),
                ("entries", models.JSONField()),
                ("notices", models.JSONField()),
                ("created_at", models.DateTimeField()),
                (
                    "curator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_owner", models.BooleanField(default=False)),
                ("joined_at", models.DateTimeField()),
                ("left_at", models.DateTimeField(null=True)),
                ("is_barred", models.BooleanField(default=False)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="puzzles.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("left_at__isnull", True)),
                        fields=("league", "player"),
                        name="one_current_membership",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("is_owner", True)),
                        fields=("league",),
                        name="one_owner_per_league",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("is_owner", False), ("left_at__isnull", True), _connector="OR"
                        ),
                        name="the_owner_is_a_member",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="PeriodTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("period", models.CharField(max_length=20)),
                ("points", models.PositiveIntegerField()),
                ("days", models.PositiveIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="totals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["period", "-points", "player"], name="period_table")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("player"), models.F("period"), name="one_total_per_period"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Preview",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="previews",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("player"), models.F("key"), name="one_preview_per_board"
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(
                condition=models.Q(("status", "pending")), fields=["id"], name="pending_puzzles"
            ),
        ),
        migrations.AddConstraint(
            model_name="puzzle",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "verified"), _negated=True),
                    models.Q(("par__gte", 1), ("par__isnull", False), ("solution__isnull", False)),
                    _connector="OR",
                ),
                name="verified_puzzle_has_par",
            ),
        ),
        migrations.AddIndex(
            model_name="practiceboard",
            index=models.Index(
                condition=models.Q(("in_stock", True)), fields=["order"], name="practice_stock"
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["player", "daily"], name="attempts_by_player"),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("kind", "first"), ("state", "playing")),
                fields=["daily", "player"],
                name="unfinished_first_attempts",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("ranked", True)),
                fields=["daily", "score", "elapsed_ms", "id"],
                name="daily_leaderboard",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("on_time", True)),
                fields=["player", "daily", "state", "points", "on_time"],
                name="on_time_results",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "first")),
                fields=("player", "daily"),
                name="one_first_attempt_per_daily",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("daily__isnull", False), ("kind__in", ["first", "replay"])),
                    models.Q(("daily__isnull", True), ("kind__in", ["practice", "test"])),
                    _connector="OR",
                ),
                name="daily_attempts_have_a_daily",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("ended_at__isnull", True), ("state", "playing")),
                    models.Q(
                        models.Q(("state", "playing"), _negated=True), ("ended_at__isnull", False)
                    ),
                    _connector="OR",
                ),
                name="ended_attempts_have_an_end",
            ),
        ),
        migrations.AddConstraint(
            model_name="scorecount",
            constraint=models.UniqueConstraint(
                models.F("daily"), models.F("score"), name="one_count_per_score"
            ),
        ),
    ]
