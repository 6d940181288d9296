"""Money out: the accounts that it goes to, batch files, and payouts that come back."""

__all__ = ["accounts", "attempts", "files", "numbers", "views"]
