"""The site's own settings, in a scratch data folder, with none of the shell's choices.

`TEST_DATABASE=postgres` runs the tests on a PostgreSQL server that they start for themselves.
"""

import atexit
import os
import shutil
import tempfile

from tests.support.processes import clean_environment, free_port

ON_POSTGRES = os.environ.get("TEST_DATABASE") == "postgres"

_environment = clean_environment()
os.environ.clear()
os.environ.update(_environment)
os.environ["FAIRWHEEL_DATA_DIR"] = tempfile.mkdtemp(prefix="fairwheel-test-")
os.environ["FAIRWHEEL_RATE_LIMITS"] = "off"
# Playwright's synchronous API keeps an event loop running, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
atexit.register(shutil.rmtree, os.environ["FAIRWHEEL_DATA_DIR"], ignore_errors=True)
if ON_POSTGRES:
    os.environ["DATABASE_URL"] = f"postgres://postgres@127.0.0.1:{free_port()}/fairwheel"

from casino.settings import *  # noqa: E402, F403
from casino.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

# The test database has the name that a server started by a test will look for.
DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
if ON_POSTGRES:
    DATABASES["default"]["OPTIONS"]["pool"].update(max_size=25, timeout=30)
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
# Not the folder that a test's server fills, as WhiteNoise looks through it for each new client.
STATIC_ROOT = DATA_DIR / "no-static"
STATIC_ROOT.mkdir()
