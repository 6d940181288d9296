"""The Celery app. Each app declares its own periodic work in `tasks.py`, with `@sweep`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

app = Celery("fairwheel")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
