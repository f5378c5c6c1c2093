"""What is left out of the admin."""

# Imported for its registration, which has to come before it can be undone.
import allauth.account.admin  # noqa: F401
from allauth.account.models import EmailAddress
from django.contrib import admin

admin.site.unregister(EmailAddress)
