from roulette.models.nights import Guest, Night
from roulette.models.preferences import Favourite, Options
from roulette.models.prisoners import Prisoner
from roulette.models.tables import Table

__all__ = ["Favourite", "Guest", "Night", "Options", "Prisoner", "Table"]
