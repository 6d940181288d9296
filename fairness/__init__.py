"""Seeds, rounds and signed receipts: what lets a player check every draw.

- `draw` turns seeds into a number. `seeds` commits to a player's, and `shared` to a table's.
- `rounds` records a round, and `receipts` and `signing` prove it. `retirement` follows a rollback.
- `export` writes a history, and `verifier` checks one without Django. `randomness` tests the draw.
- `views`, `workings` and `api` show all this to the player.
"""
