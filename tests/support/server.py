"""A real `fairwheel serve`, in a process of its own."""

import subprocess
import tempfile
from pathlib import Path

import httpx

from tests.support.processes import FAIRWHEEL, free_port, site_environment, wait_for


class Server:
    """It shares the test's database and keys, unless `settings` name others."""

    def __init__(self, *flags, program=FAIRWHEEL, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*program, "serve", "--port", str(self.port), *flags]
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

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, cwd=self.folder.name, stdout=log, stderr=log
            )
        wait_for(self.is_healthy, seconds=180)

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def is_healthy(self):
        assert self.process.poll() is None, self.output
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False
