from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0016_daily_totals"),
    ]

    operations = [
        migrations.AddField(
            model_name="racer",
            name="was_stuck_on_first",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
