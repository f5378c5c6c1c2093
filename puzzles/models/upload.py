import uuid

from django.conf import settings
from django.db import models


class Upload(models.Model):
    """A file's checked rows, kept from its preview until the curator imports them."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    curator = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=255)
    # The file and how it was read, so that it can be read another way without sending it again.
    source = models.BinaryField()
    options = models.JSONField()
    entries = models.JSONField()
    notices = models.JSONField()
    created_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
