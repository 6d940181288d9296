"""One draw for everyone at a table: chains of seeds, their spins, and the proof that players get.

Locks are taken in one order: the player, then the table's open spin, then its chains.
"""

__all__ = ["chains", "client_seeds", "slips", "spins"]
