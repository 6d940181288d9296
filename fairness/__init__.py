"""Seeds, rounds and signed receipts: what lets a player check every draw."""
