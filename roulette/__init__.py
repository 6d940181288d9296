"""Roulette: its rules, its tables, the spin, and the pages on which it is played."""
