from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_languages"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="sign_outs",
            field=models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
    ]
