"""Celery's own command, with the collector set as `fairwheel` sets it, for the night's audit."""

import gc

from celery.__main__ import main

from casino.cli import GC_THRESHOLD

if __name__ == "__main__":
    gc.set_threshold(GC_THRESHOLD)
    main()
