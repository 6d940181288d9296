"""Checks a player's receipts without a database, and without trusting whoever wrote them."""
