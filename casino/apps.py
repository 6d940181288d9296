from pathlib import Path

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.module_loading import autodiscover_modules

from casino.languages import catalogues


class CasinoConfig(AppConfig):
    name = "casino"

    def ready(self) -> None:
        from casino import startup
        from casino.accounts import receivers  # noqa: F401

        autodiscover_modules("sentences")
        if settings.DATA_DIR.is_dir():  # some commands need no data, and no translations either
            catalogues.compile_into(Path(settings.LOCALE_PATHS[0]), dict(settings.LANGUAGES))
        pre_migrate.connect(startup.before_migrating, sender=self)
        post_migrate.connect(startup.after_migrating, sender=self)
