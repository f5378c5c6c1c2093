from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0024_picture_recipes")]

    operations = [
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["player", "puzzle"], name="own_tries_at_a_puzzle"),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("state", "solved")),
                fields=["player", "ended_at"],
                name="latest_solves",
            ),
        ),
    ]
