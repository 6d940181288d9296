from fairness.models.history import Receipt, Round, SeedPair, Void
from fairness.models.shared import SeedChain, SharedSpin, Slip

__all__ = ["Receipt", "Round", "SeedChain", "SeedPair", "SharedSpin", "Slip", "Void"]
