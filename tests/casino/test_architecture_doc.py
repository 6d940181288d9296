"""What docs/architecture.md and each app's map point to is there."""

import re
from importlib import import_module
from importlib.util import find_spec

import pytest

from tests.support.processes import ROOT

APPS = ["backoffice", "casino", "fairness", "responsible_gaming", "roulette", "wallet"]


def test_every_public_name_can_be_imported():
    page = (ROOT / "docs/architecture.md").read_text()
    section = page.partition("## Public Python names")[2].partition("\n## ")[0]
    rows = [re.findall(r"`([\w.]+)`", row) for row in section.splitlines() if row.startswith("| `")]
    names = [(module, name) for module, *listed in rows for name in listed]

    assert ("casino.lock", "locked") in names
    assert [pair for pair in names if not hasattr(import_module(pair[0]), pair[1])] == []


@pytest.mark.parametrize("app", APPS)
def test_an_apps_map_names_only_its_modules(app):
    named = re.findall(r"`(\w+)`", import_module(app).__doc__)

    assert named
    assert [name for name in named if not find_spec(f"{app}.{name}")] == []
