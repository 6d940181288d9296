"""Celery's queue as a folder, for a site without Redis.

Kombu's own file transport shows a message before it is written, keeps its routing in a file that
can be half-written too, and stops the worker when it reads either. Here a message appears whole,
by a rename, and one that cannot be read is dropped: beat soon sends another.
"""

import logging
import time
import uuid
from collections import defaultdict, deque
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads

logger = logging.getLogger(__name__)


class Channel(virtual.Channel):
    def __init__(self, connection: Any, **options: Any) -> None:
        super().__init__(connection, **options)
        self._folder = Path(connection.client.transport_options["data_folder_in"])
        # Kept between messages, so that a long queue is listed once and not once for each.
        self._listed: defaultdict[str, deque[Path]] = defaultdict(deque)

    def _put(self, queue: str, message: Any, **_: Any) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        draft = self._folder / f"{time.time_ns()}_{uuid.uuid4()}.draft"
        try:
            draft.write_text(dumps(message), encoding="utf-8")
            draft.rename(draft.with_suffix(f".{queue}.msg"))
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        listed = self._listed[queue]
        if not listed:
            listed.extend(sorted(self._files(queue)))
        while listed:
            file = listed.popleft()
            try:
                content = file.read_bytes()
                file.unlink()  # only one worker's succeeds, and it needs no room on the disk
                message = loads(content)
                virtual.Message(message, channel=self)
            except FileNotFoundError:
                continue
            except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
                logger.warning("The queue's message %s cannot be read: %r", file.name, error)
            else:
                return message
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._files(queue))

    def _purge(self, queue: str) -> int:
        files = self._files(queue)
        for file in files:
            file.unlink(missing_ok=True)
        return len(files)

    def _files(self, queue: str) -> list[Path]:
        return list(self._folder.glob(f"*.{queue}.msg"))


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "filesystem"
