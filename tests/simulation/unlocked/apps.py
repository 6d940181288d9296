from unittest import mock

from django.apps import AppConfig
from django.utils import timezone


class Unlocked(AppConfig):
    name = "tests.simulation.unlocked"

    def ready(self):
        mock.patch("casino.lock._lock", side_effect=lambda *_, **__: timezone.now()).start()
