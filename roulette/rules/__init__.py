"""The game itself, as plain functions over frozen dataclasses. Amounts are integer cents."""
