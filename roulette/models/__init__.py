from roulette.models.preferences import Favourite, Options
from roulette.models.prisoners import Prisoner
from roulette.models.tables import Table

__all__ = ["Favourite", "Options", "Prisoner", "Table"]
