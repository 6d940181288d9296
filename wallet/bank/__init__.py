"""Bank transfers: statements in, and payouts out."""
