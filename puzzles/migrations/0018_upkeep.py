from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0017_racers_stuck_on_first"),
    ]

    operations = [
        migrations.CreateModel(
            name="BackupState",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField(null=True)),
                ("failure", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="SendingPause",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="TimeZoneUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("zone", models.CharField(max_length=100)),
                ("since", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="webhook",
            name="consents",
            field=models.ManyToManyField(related_name="+", to="puzzles.membership"),
        ),
    ]
