"""Paying players: batches for the bank, and the holds that keep a payout out of them."""
