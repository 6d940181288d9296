"""The wall clock of a whole machine, for a test to set. The site knows nothing of it."""

import os
from datetime import timedelta
from pathlib import Path

from tests.support.processes import ROOT


class MachineClock:
    """It is the clock of each program that is started with `environment`, and of its children."""

    def __init__(self, folder):
        self._file = Path(folder, "seconds-ahead")
        self.environment = {
            "PYTHONPATH": os.pathsep.join([str(ROOT), str(Path(__file__).parent)]),
            "TEST_CLOCK_FILE": self._file,
        }
        self.correct()

    def put_ahead(self, **length):
        """Programs that are running follow within a moment."""
        draft = self._file.with_suffix(".new")
        draft.write_text(str(timedelta(**length).total_seconds()))
        draft.replace(self._file)

    def correct(self):
        self.put_ahead(seconds=0)
