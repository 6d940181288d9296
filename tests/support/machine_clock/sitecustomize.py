"""Python runs this as it starts, if the folder is on its path. The monotonic clock is left true."""

import os
import threading
import time
from pathlib import Path

import time_machine


def wanted():
    return float(Path(os.environ["TEST_CLOCK_FILE"]).read_text())


def follow():
    global ahead
    while True:
        time.sleep(0.1)
        change = wanted() - ahead
        traveller.shift(change)
        ahead += change


def start_following():
    threading.Thread(target=follow, daemon=True).start()


ahead = wanted()
traveller = time_machine.travel(time.time() + ahead).start()
time.time()  # it ticks from its first reading
start_following()
os.register_at_fork(after_in_child=start_following)
