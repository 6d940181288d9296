"""Changing to a backup's keys, without ever losing the site's own."""

import os
import secrets
from pathlib import Path
from typing import Self

from django.conf import settings

from backoffice.backup import archive
from casino import keys
from casino.environment import WrongSetting


class KeySwap:
    """This process uses the backup's keys at once, and the site does after `install`.

    A key file that already holds them is left alone, so it may be mounted read-only.
    """

    def __init__(self, file: archive.Reader) -> None:
        if not (secret := keys.secret_in(file.key_file)):
            raise archive.Damaged(file.path)
        self._content, self._secret = file.key_file, secret
        self._target: Path = settings.KEY_FILE
        self._draft: Path | None = None
        self.kept: Path | None = None

    def __enter__(self) -> Self:
        try:
            if self._target.exists() and keys.secret_in(self._target.read_bytes()) == self._secret:
                return self
            self._draft = self._beside("restoring")
            self._draft.touch(mode=0o600)
            with self._draft.open("wb") as draft:
                draft.write(self._content)
                draft.flush()
                os.fsync(draft.fileno())
        except OSError as error:
            raise self._unwritable(error) from None
        _use(self._draft)
        return self

    def install(self) -> None:
        if not self._draft:
            return
        try:
            if self._target.exists():
                self.kept = self._target.rename(self._beside("replaced"))
            self._draft.rename(self._target)
        except OSError as error:
            raise self._unwritable(error) from None

    def __exit__(self, *_: object) -> None:
        _use(self._target)
        if self._draft:
            self._draft.unlink(missing_ok=True)

    def _beside(self, state: str) -> Path:
        return self._target.with_name(f"{self._target.name}.{state}-{secrets.token_hex(4)}")

    def _unwritable(self, error: OSError) -> WrongSetting:
        return WrongSetting(
            f"FAIRWHEEL_KEY_FILE: {self._target} cannot be given the backup's keys: "
            f"{error.strerror}."
        )


def _use(key_file: Path) -> None:
    settings.KEY_FILE = key_file
    keys.key.cache_clear()
