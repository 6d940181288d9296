"""The ledger, the cashier and statements.

- `ledger` alone writes transfers, for `payments`, `wagers` and `corrections`. `guards` may refuse.
- `cashiers` says how money comes and goes, and `pending` how a waiting payment ends.
- `bank` reads and imports the bank's statements. `payouts` has accounts and batch files.
- `statement`, `views` and `api` show a player their money.
"""
