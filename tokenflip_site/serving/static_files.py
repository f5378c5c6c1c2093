"""Static files under hashed names, minified and compressed ahead of time."""

import fcntl
import hashlib
from pathlib import Path
from typing import Any

import rcssmin
import rjsmin
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

_MINIFIERS = {".css": rcssmin.cssmin, ".js": rjsmin.jsmin}


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    # A hash travels up the chain of imports by about one file a pass. Django allows only five.
    max_post_process_passes = 20

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._urls: dict[tuple[str, bool], str] = {}

    def url(self, name: str, force: bool = False) -> str:
        # Every page asks for the same dozen, and only a new collection changes them.
        if (name, force) not in self._urls:
            self._urls[name, force] = super().url(name, force)
        return self._urls[name, force]

    def _save(self, name: str, content: "File[Any]") -> str:
        # Other packages' files are left as their makers built them.
        if name.startswith("tokenflip/") and (minify := _MINIFIERS.get(Path(name).suffix)):
            content = ContentFile(minify(b"".join(content.chunks())))
        return str(super()._save(name, content))

    def save_manifest(self) -> None:
        super().save_manifest()
        self._urls.clear()

    def stored_name(self, name: str) -> str:
        # Before the first collection, files are served from their sources under plain names.
        return str(super().stored_name(name)) if self.hashed_files else name


def collect_if_changed() -> None:
    # Web servers that share a data folder may start together.
    with (settings.DATA_DIR / "static.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        _collect_if_changed()


def _collect_if_changed() -> None:
    sources = sorted(
        Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    )
    fingerprint = hashlib.sha256(
        repr([(source, source.stat().st_mtime_ns) for source in sources]).encode()
    ).hexdigest()
    stamp = settings.STATIC_ROOT / ".fingerprint"
    if not stamp.exists() or stamp.read_text() != fingerprint:
        call_command(
            "collectstatic",
            interactive=False,
            clear=True,
            verbosity=0,
            ignore_patterns=["rest_framework", "redoc"],
        )
        stamp.write_text(fingerprint)
