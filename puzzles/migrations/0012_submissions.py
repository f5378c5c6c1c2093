import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0011_owners_site"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="puzzle",
            name="origin",
            field=models.CharField(
                choices=[
                    ("generated", "Generated"),
                    ("drawn", "Drawn"),
                    ("imported", "Imported"),
                    ("submitted", "Submitted"),
                    ("practice", "Practice"),
                    ("training", "Training"),
                ],
                editable=False,
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                ("sent_at", models.DateTimeField()),
                ("rows", models.CharField(max_length=110)),
                ("wrap", models.BooleanField(default=False)),
                ("shapes", models.JSONField(null=True)),
                ("width", models.PositiveSmallIntegerField()),
                ("height", models.PositiveSmallIntegerField()),
                ("key", models.CharField(db_index=True, max_length=32)),
                ("par", models.PositiveSmallIntegerField()),
                (
                    "difficulty",
                    models.CharField(
                        choices=[
                            ("easy", "Easy"),
                            ("medium", "Medium"),
                            ("hard", "Hard"),
                            ("expert", "Expert"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "technique",
                    models.CharField(
                        choices=[
                            ("crosses", "Crosses"),
                            ("chase", "Chase"),
                            ("one-guess", "One guess"),
                            ("two-guesses", "Two guesses"),
                            ("deep", "Deep"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("decided_at", models.DateTimeField(null=True)),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "puzzle",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="submission",
                        to="puzzles.puzzle",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
