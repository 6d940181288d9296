import os

from django.core.wsgi import get_wsgi_application

from casino.serving.chunked_bodies import measure_chunked_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

application = measure_chunked_bodies(get_wsgi_application())

from casino.serving import clock_guard  # noqa: E402 (it needs Django to be set up)

clock_guard.install()
