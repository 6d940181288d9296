from roulette.models.prisoners import Prisoner
from roulette.models.tables import Table

__all__ = ["Prisoner", "Table"]
