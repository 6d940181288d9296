"""The calls of shared tables."""
