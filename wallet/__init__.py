"""The ledger, the cashier and statements."""
