from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ResponsibleGamingConfig(AppConfig):
    name = "responsible_gaming"
    verbose_name = "Player protection"

    def ready(self) -> None:
        from responsible_gaming import receivers  # noqa: F401
        from responsible_gaming.first_start import fill_new_site

        post_migrate.connect(fill_new_site, sender=self)
