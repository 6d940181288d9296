import os

from django.core.wsgi import get_wsgi_application

from casino.serving.body_limit import limit_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

application = limit_bodies(get_wsgi_application())
