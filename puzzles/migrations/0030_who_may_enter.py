from typing import Any

from django.db import migrations, models

_REST = "in the fewest moves. A new puzzle every day, with a proven par."


def reword_standard_tagline(apps: Any, schema_editor: Any) -> None:
    sites = apps.get_model("puzzles", "SiteDetails").objects.using(schema_editor.connection.alias)
    sites.filter(tagline=f"Turn every token white {_REST}").update(
        tagline=f"Flip every token to white {_REST}"
    )


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0029_leagues_language"),
    ]

    operations = [
        migrations.AddField(
            model_name="sitedetails",
            name="invite_code",
            field=models.CharField(blank=True, editable=False, max_length=32),
        ),
        migrations.AddField(
            model_name="sitedetails",
            name="is_private",
            field=models.BooleanField(default=False, verbose_name="private site"),
        ),
        migrations.AddField(
            model_name="sitedetails",
            name="sign_up",
            field=models.CharField(
                choices=[
                    ("open", "Anyone"),
                    ("invitation", "Anyone with an invitation"),
                    ("provider", "Only through the sign-in provider"),
                    ("school", "Through the provider, and pupils by card"),
                    ("closed", "Nobody"),
                ],
                default="open",
                max_length=10,
                verbose_name="who may sign up",
            ),
        ),
        migrations.AlterField(
            model_name="sitedetails",
            name="tagline",
            field=models.CharField(
                blank=True,
                default="Flip every token to white in the fewest moves. A new puzzle every day, with a proven par.",
                max_length=160,
            ),
        ),
        migrations.RunPython(reword_standard_tagline, migrations.RunPython.noop),
    ]
