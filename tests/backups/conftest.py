import pytest
from django.apps import apps

from tests.backups import sample_site
from tokenflip_site.backups import saving


def every_row():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
    }


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    settings.BACKUP_DIR = tmp_path / "backups"


@pytest.fixture
def backup(transactional_db, tmp_path):
    """A backup of the sample site, which is also what the database holds."""
    sample_site.build()
    saving.back_up(tmp_path / "site.backup", sample_site.NOW)
    return tmp_path / "site.backup"
