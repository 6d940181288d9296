from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class BackofficeConfig(AppConfig):
    name = "backoffice"

    def ready(self) -> None:
        from allauth.account.signals import user_logged_in

        from backoffice.clocks import last_record
        from backoffice.payouts import holds, rescreening
        from backoffice.roles import make_groups
        from backoffice.staff import record_sign_in
        from casino.signals import last_record_wanted, news_seen
        from wallet.signals import payout_account_changed, withdrawal_waits

        user_logged_in.connect(record_sign_in)
        last_record_wanted.connect(last_record)
        withdrawal_waits.connect(holds.screen)
        payout_account_changed.connect(holds.screen_player)
        news_seen.connect(rescreening.note_news)

        # `auth` is installed after the site's own apps, so by its turn their permissions exist.
        post_migrate.connect(make_groups, sender=apps.get_app_config("auth"))
