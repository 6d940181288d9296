"""Restoring a backup: all of it or none, and never with the seeds that it was taken with."""

from pathlib import Path

from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Model

from backoffice.backup import archive, rows, schema
from backoffice.backup.key_swap import KeySwap
from casino import audit_log, startup
from casino.models import Player
from fairness.retirement import retire_all
from roulette.models import Table
from roulette.table_changes import set_status


def restore(
    path: Path, on_progress: rows.Progress = lambda count: None
) -> tuple[archive.Manifest, Path | None]:
    """Also gives the place of the site's earlier key file, if it held other keys."""
    with archive.reading(path) as file, startup.in_use(alone=True), startup.one_at_a_time():
        models = _models_of(file)
        # SQLite can alter tables in a transaction only if it stopped checking keys before it.
        with (
            KeySwap(file) as swap,
            connection.constraint_checks_disabled(),
            transaction.atomic(),
        ):
            _refuse_a_site_with_accounts()
            schema.rebuild(file.manifest.migrations)
            _load(file, models, rows.Tally(on_progress))
            _migrate()
            _make_safe(file.manifest)
            # Before the commit: if only this much is done, the restore can simply be run again.
            swap.install()
        return file.manifest, swap.kept


def _models_of(file: archive.Reader) -> dict[str, type[Model]]:
    if file.manifest.fixed_settings.keys() != startup.fixed_settings().keys():
        raise archive.Damaged(file.path)
    startup.check_fixed_settings(file.manifest.fixed_settings)
    models = schema.models_after(file.manifest.migrations)
    if {table: rows.columns_of(model) for table, model in models.items()} != file.manifest.columns:
        raise CommandError(
            f"{file.path} has other tables than its migrations make. Restore it with the "
            "Fairwheel that made it."
        )
    return models


def _refuse_a_site_with_accounts() -> None:
    table = Player._meta.db_table
    if table not in connection.introspection.table_names():
        return
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {table}")  # a server on another machine may be running
    if Player.objects.exists():
        raise CommandError(
            "This site has accounts, and a restore would erase them. Restore into a new "
            "FAIRWHEEL_DATA_DIR and, on PostgreSQL, a new database."
        )


def _load(file: archive.Reader, models: dict[str, type[Model]], tally: rows.Tally) -> None:
    try:
        for table, model in models.items():
            rows.write(model, tally.of(file.table(table)))
        connection.check_constraints()
    except (ValidationError, ValueError, TypeError, OverflowError):
        raise archive.Damaged(file.path) from None
    except (DataError, IntegrityError) as error:
        reason = str(error).partition("\n")[0]
        raise CommandError(f"{file.path} holds a row that the database refuses: {reason}") from None
    rows.resume_numbering(models.values())


def _migrate() -> None:
    """PostgreSQL alters no table whose keys wait to be checked, as after a migration of data."""
    schema.check_keys("IMMEDIATE")
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    schema.check_keys("DEFERRED")


def _make_safe(manifest: archive.Manifest) -> None:
    """Players have seen results, taken breaks and set limits that this database has not."""
    retire_all(reveal_open_spins=False)  # this may be a trial, beside the site that plays them
    Session.objects.all().delete()  # some of these sign-ins have been ended since
    for slug in Table.objects.filter(status=Table.Status.OPEN).values_list("slug", flat=True):
        set_status(slug=slug, status=Table.Status.PAUSED, actor=None)
    audit_log.record(actor=None, action="site_restored", after={"taken_at": manifest.taken_at})
