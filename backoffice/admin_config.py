from django.apps import apps
from django.contrib import admin
from django.contrib.admin.apps import AdminConfig

# Their screens would show second-factor secrets, and change roles and addresses off the record.
_KEPT_OUT = ("auth.Group", "account.EmailAddress", "mfa.Authenticator")


class DeskConfig(AdminConfig):
    default_site = "backoffice.site.Desk"

    def ready(self) -> None:
        super().ready()
        admin.site.unregister([apps.get_model(label) for label in _KEPT_OUT])
