"""The queue of a site without Redis."""

import resource
from queue import Empty

import pytest
from kombu import Connection

from tests.support.clients import at_once


@pytest.fixture
def open_queue(tmp_path, settings):
    options = {"data_folder_in": tmp_path}
    return lambda: Connection(
        transport=settings.CELERY_BROKER_TRANSPORT, transport_options=options
    ).SimpleQueue("celery", no_ack=True)


def take_all(queue):
    taken = []
    while True:
        try:
            taken.append(queue.get_nowait().payload)
        except Empty:
            return taken


def test_a_message_that_cannot_be_read_is_dropped(open_queue, tmp_path):
    queue = open_queue()
    for number, content in enumerate([b"", b'{"body": "e', b"\xff\0", b"null", b"{}", b"[]"]):
        (tmp_path / f"0_{number}.celery.msg").write_bytes(content)
    queue.put("whole")

    assert take_all(queue) == ["whole"]
    assert list(tmp_path.iterdir()) == []


def test_readers_beside_writers_get_each_message_whole_and_once(open_queue):
    taken = []

    def write_and_read(first):
        queue = open_queue()
        for number in range(first, first + 100):
            queue.put([number, "padding" * 2000])
            taken.extend(number for number, _ in take_all(queue))

    at_once([lambda first=first: write_and_read(first) for first in range(0, 400, 100)])

    assert sorted(taken) == list(range(400))


def test_with_no_room_nothing_half_written_is_left_and_the_queue_is_still_read(
    open_queue, tmp_path
):
    queue, limits = open_queue(), resource.getrlimit(resource.RLIMIT_FSIZE)
    queue.put("before")

    resource.setrlimit(resource.RLIMIT_FSIZE, (20, limits[1]))
    try:
        with pytest.raises(OSError, match="File too large"):
            queue.put("meanwhile")
        assert take_all(queue) == ["before"]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    assert list(tmp_path.iterdir()) == []
    queue.put("after")
    assert take_all(queue) == ["after"]
