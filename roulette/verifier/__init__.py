"""Adds roulette's payouts to the checks that `fairness.verifier` makes."""
