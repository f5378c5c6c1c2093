from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from puzzles.core import site
from puzzles.models.site import DEFAULT_TAGLINE, SiteDetails

OLD = "Turn every token white in the fewest moves. A new puzzle every day, with a proven par."


@pytest.mark.django_db
@pytest.mark.parametrize(("stored", "upgraded"), [(OLD, DEFAULT_TAGLINE), ("Turn up", "Turn up")])
def test_an_upgrade_rewords_the_standard_tagline_and_no_other(stored, upgraded):
    SiteDetails.objects.create(tagline=stored)
    migration = import_module("puzzles.migrations.0030_who_may_enter")
    migration.reword_standard_tagline(apps, connection.schema_editor())
    assert site.details().tagline == upgraded
