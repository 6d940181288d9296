"""Static files are collected into the data folder at start, hashed and compressed."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

UNUSED = ["redoc", "rest_framework", "*.map", "*-es-bundle*", "i18n"]


class HashedModules(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also hashes the names in the project's `import` statements, and ships no source maps."""

    # Each pass settles one more level of imports, and the passes stop once nothing changes.
    max_post_process_passes = 20
    patterns: tuple[tuple[str, tuple[object, ...]], ...]

    def __init__(self) -> None:
        imports = self._js_module_import_aggregation_patterns[1]
        ours = (folder.name for folder in settings.STATICFILES_DIRS[0].iterdir())
        css_urls = tuple(p for p in dict(self.patterns)["*.css"] if "sourceMap" not in str(p))
        self.patterns = (("*.css", css_urls), *((f"{folder}/*.js", imports) for folder in ours))
        super().__init__()


def collect() -> None:
    """Collect the files, unless they are the ones that were collected last."""
    digest = hashlib.sha256()
    found = (pair for finder in get_finders() for pair in finder.list(UNUSED))
    for name, path in sorted((name, storage.path(name)) for name, storage in found):
        digest.update(name.encode() + Path(path).read_bytes())
    stamp = settings.DATA_DIR / "static.sha256"
    manifest = settings.STATIC_ROOT / "staticfiles.json"
    if not (manifest.exists() and stamp.exists() and stamp.read_text() == digest.hexdigest()):
        call_command(
            "collectstatic", interactive=False, clear=True, ignore_patterns=UNUSED, verbosity=0
        )
        stamp.write_text(digest.hexdigest())
