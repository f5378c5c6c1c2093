from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# Monday first: smallest side, largest side, lowest par, highest par, symmetric.
SIZE_FIELDS = ("min_side", "max_side", "min_par", "max_par", "symmetric")
OLD_WEEK = (
    (4, 4, 3, 4, False),
    (4, 4, 5, 6, False),
    (5, 5, 5, 6, False),
    (5, 5, 7, 8, False),
    (6, 6, 8, 9, False),
    (7, 7, 9, 11, False),
    (8, 10, 12, 16, True),
)
NEW_FIELDS = (
    *SIZE_FIELDS,
    "min_technique",
    "max_technique",
    "holes",
    "wrap",
    "shape",
    "twists_in_turn",
)
NO_TWIST = (0, False, "cross", False)
NEW_WEEK = (
    (4, 5, 3, 4, False, "crosses", "crosses", *NO_TWIST),
    (5, 5, 5, 6, False, "chase", "chase", *NO_TWIST),
    (5, 5, 5, 7, False, "one-guess", "one-guess", *NO_TWIST),
    (5, 6, 4, 6, False, "crosses", "chase", 3, True, "others", True),
    (6, 6, 7, 9, False, "one-guess", "one-guess", *NO_TWIST),
    (7, 7, 9, 11, False, "one-guess", "two-guesses", *NO_TWIST),
    (8, 10, 12, 16, True, "one-guess", "deep", *NO_TWIST),
)


def renew_unchanged_recipes(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A recipe that a curator changed stays as it is."""
    recipes = apps.get_model("puzzles", "Recipe").objects.using(schema_editor.connection.alias)
    for weekday, (old, new) in enumerate(zip(OLD_WEEK, NEW_WEEK, strict=True)):
        unchanged = recipes.filter(weekday=weekday, **dict(zip(SIZE_FIELDS, old, strict=True)))
        unchanged.update(**dict(zip(NEW_FIELDS, new, strict=True)))


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0004_mail_and_former_league_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="batch",
            name="shape",
            field=models.CharField(
                choices=[
                    ("cross", "Cross"),
                    ("diagonal", "Diagonal"),
                    ("square", "Square"),
                    ("knight", "Knight"),
                ],
                default="cross",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="technique",
            field=models.CharField(
                blank=True,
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
        migrations.AddField(
            model_name="puzzle",
            name="effort",
            field=models.PositiveIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="technique",
            field=models.CharField(
                blank=True,
                choices=[
                    ("crosses", "Crosses"),
                    ("chase", "Chase"),
                    ("one-guess", "One guess"),
                    ("two-guesses", "Two guesses"),
                    ("deep", "Deep"),
                ],
                editable=False,
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="recipe",
            name="holes",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="recipe",
            name="max_technique",
            field=models.CharField(
                choices=[
                    ("crosses", "Crosses"),
                    ("chase", "Chase"),
                    ("one-guess", "One guess"),
                    ("two-guesses", "Two guesses"),
                    ("deep", "Deep"),
                ],
                default="deep",
                max_length=12,
                verbose_name="hardest technique",
            ),
        ),
        migrations.AddField(
            model_name="recipe",
            name="min_technique",
            field=models.CharField(
                choices=[
                    ("crosses", "Crosses"),
                    ("chase", "Chase"),
                    ("one-guess", "One guess"),
                    ("two-guesses", "Two guesses"),
                    ("deep", "Deep"),
                ],
                default="crosses",
                max_length=12,
                verbose_name="simplest technique",
            ),
        ),
        migrations.AddField(
            model_name="recipe",
            name="shape",
            field=models.CharField(
                choices=[
                    ("cross", "Cross"),
                    ("diagonal", "Diagonal"),
                    ("square", "Square"),
                    ("knight", "Knight"),
                    ("others", "Others in turn"),
                ],
                default="cross",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="recipe",
            name="twists_in_turn",
            field=models.BooleanField(default=False, verbose_name="one twist a week, in turn"),
        ),
        migrations.AddField(
            model_name="recipe",
            name="wrap",
            field=models.BooleanField(default=False, verbose_name="wrapped edges"),
        ),
        migrations.AlterField(
            model_name="practiceboard",
            name="order",
            field=models.CharField(max_length=200),
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(
                condition=models.Q(("status", "verified"), ("technique", "")),
                fields=["id"],
                name="unrated_puzzles",
            ),
        ),
        migrations.RunPython(renew_unchanged_recipes, migrations.RunPython.noop),
    ]
