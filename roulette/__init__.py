"""Roulette: its rules, its tables, the spin, and the pages on which it is played.

- `rules` is the game, without Django. `quotes` applies a table's to a slip, and `wins` to a round.
- `spin` plays a private round, and `prison` keeps stakes en prison.
- `shared` plays everyone's slips on one ball, and `nights` makes a club night of that.
- `tables` finds tables, and `table_changes` and `admin` change them.
- `table` is the table's page, `pages` the lobby and rules, and `verifier` the check of payouts.
"""
