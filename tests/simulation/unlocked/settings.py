from casino.settings import *  # noqa: F403
from casino.settings import INSTALLED_APPS

INSTALLED_APPS += ["tests.simulation.unlocked"]
