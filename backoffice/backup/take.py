"""Taking a backup, while the site runs."""

from pathlib import Path

from django.conf import settings
from django.utils import timezone

from backoffice.backup import archive, rows, schema
from backoffice.backup.last_taken import note_backup
from backoffice.one_moment import one_moment
from casino import startup


def back_up(path: Path, on_progress: rows.Progress = lambda count: None) -> archive.Manifest:
    with archive.writing(path) as file, one_moment():
        # Read first, so that whatever the backup lacks happened after this time.
        taken_at = timezone.now().isoformat(timespec="seconds")
        migrations = schema.applied_migrations()
        models = schema.models_after(migrations)
        tally = rows.Tally(on_progress)
        manifest = archive.Manifest(
            taken_at=taken_at,
            fixed_settings=startup.fixed_settings(),
            migrations=migrations,
            columns={table: rows.columns_of(model) for table, model in models.items()},
            rows={
                table: file.add_table(table, tally.of(rows.read(model)))
                for table, model in models.items()
            },
        )
        file.finish(manifest, settings.KEY_FILE.read_bytes())
    note_backup()
    return manifest
