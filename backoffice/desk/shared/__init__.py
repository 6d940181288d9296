"""Shared tables on the desk: their spins, and the chains of seeds that those are drawn from."""
