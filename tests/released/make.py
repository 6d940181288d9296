"""Makes this folder's data with a released version's own code. It is never run by a test.

    git worktree add ../released 6b81c48
    cd ../released && make .venv/dev
    PYTHONPATH=. .venv/bin/python ../fairwheel/tests/released/make.py

A later release gets a folder of its own, and an earlier one is never made again.
"""

import json
import os
import runpy
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import django
import time_machine

HERE = Path(__file__).parent
BLACK = {2, 4, 6, 8, 10, 11, 13, 15, 17, 20, 22, 24, 26, 28, 29, 31, 33, 35}


def play(clock):
    from backoffice import cashier, contacts, interventions, proposals
    from responsible_gaming import tasks
    from tests.support import protection
    from tests.support.players import deposit, make_player, make_staff, rig, rotate, spin, withdraw

    finance, second = (make_staff("Finance", email=f"finance{n}@example.com") for n in (1, 2))
    officer = make_staff("Compliance", email="compliance@example.com")

    def funded(first_name, last_name, **more):
        email = f"{first_name.lower()}@example.com"
        player = make_player(email=email, first_name=first_name, last_name=last_name, **more)
        cashier.confirm_deposit(actor=finance, payment=deposit(player, 20_000), received=20_000)
        return player

    anna = funded("Anna", "Berg")
    protection.set_limit(anna, "loss", "day", 10_000)
    protection.set_limit(anna, "deposit", "week", 50_000)
    rig(anna, 17, BLACK)
    spin(anna, {"17": 100, "red": 500})
    lost = spin(anna, {"red": 1_000})
    void = proposals.propose_void(actor=finance, round=lost, reason="The page had frozen.")
    proposals.approve(actor=second, proposal=void)
    cashier.pay_withdrawal(actor=finance, payment=withdraw(anna, 2_500))
    rig(anna, 0)
    spin(anna, {"black": 400}, table="french")
    rotate(anna)
    for wanted in (12_000, 15_000):
        protection.set_limit(anna, "loss", "day", wanted)
    deposit(anna, 3_000)
    contacts.log_contact(actor=officer, player=anna, channel="phone", summary="Asked why.")
    interventions.set_cap(
        actor=officer, player=anna, kind="wager", period="month", cap=90_000, reason="Agreed."
    )

    # This version let a spin pass a time limit after a pause.
    bo = funded("Bo", "Lind")
    protection.set_limit(bo, "time", "day", 5)
    for minutes in (0, 4, 14):
        clock.shift(timedelta(minutes=minutes))
        spin(bo, {"odd": 100})
    protection.time_out(bo, hours=1008)
    protection.refused(spin, bo, {"odd": 100})

    clara = funded("Clara", "Möller")
    spin(clara, {"1-2": 200})
    withdraw(clara, 1_000)
    protection.exclude(clara)
    make_player(email="again@example.com", first_name="Clara", last_name="Moller")
    tasks.look_for_markers()
    return anna


def main():
    commit = subprocess.check_output(["git", "rev-parse", "--short=7", "HEAD"], text=True).strip()
    folder, data = HERE / commit, Path(tempfile.mkdtemp())
    folder.mkdir()
    os.environ.update(
        DJANGO_SETTINGS_MODULE="casino.settings",
        FAIRWHEEL_DATA_DIR=str(data),
        FAIRWHEEL_CASHIER="bank",
    )
    django.setup()
    from django.core.management import call_command

    from casino.serving import static_files
    from fairness import export

    interface = runpy.run_path(str(HERE / "interface.py"))
    call_command("migrate", verbosity=0)
    static_files.collect()
    with time_machine.travel(datetime(2025, 3, 5, 12, tzinfo=UTC)) as clock:
        anna = play(clock)
        (folder / "export.json").write_text("".join(export.history(anna)))
        call_command("backup", folder / "backup.zip")
        with closing(sqlite3.connect(data / "db.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [str(folder / "db.sqlite3")])
    with time_machine.travel(interface["AFTERWARDS"], tick=False):
        described = {"answers": interface["answers"](), **interface["describe"]()}
    for name, part in described.items():
        (folder / f"{name}.json").write_text(json.dumps(part, indent=0, sort_keys=True) + "\n")
    shutil.copy(data / "keys.json", folder)
    shutil.rmtree(data)


if __name__ == "__main__":
    main()
