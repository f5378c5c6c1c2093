from django.db import models


class OwedCall(models.Model):
    """A call to the outside that the site has yet to make. `core/owed.py` works through them."""

    asked_at = models.DateTimeField()
    due_at = models.DateTimeField(db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True
