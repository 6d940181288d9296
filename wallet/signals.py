"""How the apps above learn what happens at the cashier. Most are sent under the player's lock."""

from django.dispatch import Signal

withdrawal_waits = Signal()
"""A withdrawal began to wait to be paid, or waits again. Sent with `payment` and `now`."""

payout_account_changed = Signal()
"""A player's payout account was given or changed. Sent with `player` and `now`."""

payer_learned = Signal()
"""A bank line showed which account a player's deposit came from. Sent with `player` and `now`."""

deposit_form_sent = Signal()
"""The wallet's page is about to deposit. Sent with `player`, before the lock and never for the API.
A receiver raises a refusal if the player has passed by something that the page asks first."""
