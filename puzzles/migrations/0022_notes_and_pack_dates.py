from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0021_reminders")]

    operations = [
        migrations.AddField(
            model_name="puzzle",
            name="note",
            field=models.CharField(blank=True, db_default="", default="", max_length=300),
        ),
        migrations.AddField(
            model_name="pack",
            name="opens_on",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="pack",
            name="opens_daily",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="packboard", name="opens_on", field=models.DateField(null=True)
        ),
    ]
