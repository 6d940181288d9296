from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate


class CasinoConfig(AppConfig):
    name = "casino"

    def ready(self) -> None:
        from casino import startup
        from casino.accounts import receivers  # noqa: F401

        pre_migrate.connect(startup.before_migrating, sender=self)
        post_migrate.connect(startup.after_migrating, sender=self)
