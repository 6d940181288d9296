"""Paying players: batches for the bank, and the holds that keep a payout out of them."""

__all__ = ["accounts", "batches", "bounces", "findings", "holds", "rescreening", "waiting"]
