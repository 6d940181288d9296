"""A real `fairwheel serve` or `fairwheel jobs`, in a process of its own."""

import json
import resource
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.support.processes import (
    FAIRWHEEL,
    descendants,
    free_port,
    is_listening,
    site_environment,
    wait_for,
)


class Command:
    """It shares the test's database and keys, unless `settings` name others."""

    def __init__(self, *arguments, program=FAIRWHEEL, **settings):
        self.command = [*program, *arguments]
        self.environment = site_environment(**settings)

    def __enter__(self):
        self.folder = tempfile.TemporaryDirectory(prefix="fairwheel-serve-")
        self.log = Path(self.folder.name, "log")
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        self.folder.cleanup()

    @property
    def output(self):
        return self.log.read_text()

    @property
    def log_lines(self):
        whole = self.output.split("\n")[:-1]
        return [json.loads(line) for line in whole if line.startswith("{")]

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, cwd=self.folder.name, stdout=log, stderr=log
            )

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def children(self, word=""):
        """The ids of its processes with that word in their command, parents first."""
        return [id for id, command in descendants(self.process.pid).items() if word in command]


class Server(Command):
    def __init__(self, *flags, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__("serve", "--port", str(self.port), *flags, **settings)

    def start(self):
        super().start()
        wait_for(self.is_healthy, seconds=180)

    def is_healthy(self):
        assert self.process.poll() is None, self.output
        if not is_listening(self.port):
            return False
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False


@contextmanager
def without_room(server):
    """The server's web workers can write to no file, as on a full disk."""

    def limit_files_to(size):
        for pid in server.children("granian"):
            with suppress(ProcessLookupError):
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit_files_to(0)
    try:
        yield
    finally:
        limit_files_to(resource.RLIM_INFINITY)
