from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

UNCHANGED_SUNDAY = {
    "weekday": 6,
    "min_side": 8,
    "max_side": 10,
    "min_par": 12,
    "max_par": 16,
    "symmetric": True,
    "min_technique": "one-guess",
    "max_technique": "deep",
    "holes": 0,
    "wrap": False,
    "shape": "cross",
    "twists_in_turn": False,
}


def give_sunday_a_picture(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A recipe that a curator changed stays as it is."""
    recipes = apps.get_model("puzzles", "Recipe").objects.using(schema_editor.connection.alias)
    recipes.filter(**UNCHANGED_SUNDAY).update(min_side=7, max_side=7, picture=True)


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0023_confirmations_and_summaries")]

    operations = [
        migrations.AddField(
            model_name="recipe",
            name="picture",
            field=models.BooleanField(db_default=False, default=False, verbose_name="a picture"),
        ),
        migrations.RunPython(give_sunday_a_picture, migrations.RunPython.noop),
    ]
