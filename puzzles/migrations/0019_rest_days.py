from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def leave_past_streaks_alone(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Rest days earned in the past would revive streaks that have ended."""
    alias = schema_editor.connection.alias
    past = apps.get_model("puzzles", "Daily").objects.using(alias).filter(number__isnull=False)
    # The newest may still be in play. It can earn, unless it has already been a seventh solve.
    if newest := past.order_by("date").last():
        streaks = apps.get_model("puzzles", "Streak").objects.using(alias)
        lengths = streaks.filter(last_day=newest.date, length__gt=0).values_list("length")
        if newest.voided_at is None and all(length % 7 for (length,) in lengths.distinct()):
            past = past.exclude(pk=newest.pk)
    past.update(earns_rest_days=False)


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
