from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def leave_past_streaks_alone(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Rest days earned in the past would revive streaks that have ended."""
    dailies = apps.get_model("puzzles", "Daily").objects.using(schema_editor.connection.alias)
    dailies.filter(number__isnull=False).update(earns_rest_days=False)


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0018_upkeep"),
    ]

    operations = [
        migrations.AddField(
            model_name="daily",
            name="earns_rest_days",
            field=models.BooleanField(db_default=True, default=True, editable=False),
        ),
        migrations.AddField(
            model_name="streak",
            name="rest_days",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.RunPython(leave_past_streaks_alone, migrations.RunPython.noop),
    ]
