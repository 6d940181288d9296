"""The backup file: a ZIP of `manifest.json`, `keys.json`, and `tables/NAME.jsonl` of rows."""

import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, get_origin
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.core.management import CommandError

FORMAT = "fairwheel-backup"
VERSION = 1

Row = list[Any]

# What reading a ZIP of JSON raises when its bytes, or their shape, are not what was written.
_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, RuntimeError)


@dataclass(frozen=True)
class Manifest:
    taken_at: str
    fixed_settings: dict[str, str]
    migrations: list[str]
    """Each as "app.name". Together they say what the tables looked like."""
    columns: dict[str, list[str]]
    rows: dict[str, int]


class Damaged(CommandError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged, or is not a Fairwheel backup.")


class Writer:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive

    def add_table(self, name: str, rows: Iterable[Row]) -> int:
        count = 0
        with self._archive.open(f"tables/{name}.jsonl", "w", force_zip64=True) as member:
            for row in rows:
                member.write(json.dumps(row, separators=(",", ":")).encode() + b"\n")
                count += 1
        return count

    def finish(self, manifest: Manifest, key_file: bytes) -> None:
        described = {"format": FORMAT, "version": VERSION, **asdict(manifest)}
        self._archive.writestr("manifest.json", json.dumps(described, indent=1))
        self._archive.writestr("keys.json", key_file)


class Reader:
    def __init__(self, path: Path, archive: ZipFile) -> None:
        self.path, self._archive = path, archive
        described = json.loads(archive.read("manifest.json"))
        if described["format"] != FORMAT:
            raise Damaged(path)
        if described["version"] != VERSION:
            raise CommandError(f"{path} is in a later format. Upgrade Fairwheel to restore it.")
        parts = {field.name: get_origin(field.type) or str for field in fields(Manifest)}
        if not all(isinstance(described[name], kind) for name, kind in parts.items()):
            raise Damaged(path)
        self.manifest = Manifest(**{name: described[name] for name in parts})
        self.key_file = archive.read("keys.json")

    def table(self, name: str) -> Iterator[Row]:
        count = 0
        with _as_one_line(self.path), self._archive.open(f"tables/{name}.jsonl") as member:
            for line in member:
                yield json.loads(line)
                count += 1
            if count != self.manifest.rows[name]:
                raise Damaged(self.path)


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """The file appears whole or not at all, and only its owner can read it: it holds the keys."""
    try:
        if path.exists() and not _may_replace(path):
            raise CommandError(f"{path} exists, and is not a backup. Choose another name.")
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".fairwheel-backup-") as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                    yield Writer(archive)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise CommandError(f"{path} cannot be written: {error.strerror}.") from None


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    with _as_one_line(path):
        archive = ZipFile(path)
    with archive:
        with _as_one_line(path):
            reader = Reader(path, archive)
        yield reader


def _may_replace(path: Path) -> bool:
    """Only an earlier backup, or an empty file as `mktemp` makes, is ever written over."""
    if not path.is_file():
        return False
    try:
        with reading(path):
            return True
    except CommandError:
        return path.stat().st_size == 0


@contextmanager
def _as_one_line(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}.") from None
    except _DAMAGE:
        raise Damaged(path) from None
