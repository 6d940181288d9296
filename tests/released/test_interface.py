"""Programs that were written for a released version keep working. Names are only ever added."""

import inspect
import json
import tomllib
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

from tests.released import interface
from tests.support.processes import ROOT, fairwheel

RELEASED = Path(__file__).parent / "6b81c48"


def released(name):
    return json.loads((RELEASED / f"{name}.json").read_text())


def calls(parameters):
    """The fullest and the barest call that they allow, by position and by keyword."""
    before, _, after = (part.split() for part in parameters.partition("*"))
    for optional in (True, False):
        first, rest = (
            [word.rstrip("=") for word in part if optional or not word.endswith("=")]
            for part in (before, after)
        )
        yield first, rest
        yield [], first + rest


def why_broken(name, parameters):
    module, _, inside = name.partition(":")
    try:
        found = attrgetter(inside or "__name__")(import_module(module))
        for by_position, by_keyword in calls(parameters) if parameters is not None else []:
            inspect.signature(found).bind(*by_position, **dict.fromkeys(by_keyword))
    except (ImportError, AttributeError, TypeError) as error:
        return str(error)
    return None


def test_every_released_route_json_key_flag_and_setting_is_still_there():
    today = interface.names()

    gone = {kind: set(names) - set(today[kind]) for kind, names in released("names").items()}

    assert gone == {kind: set() for kind in today}


def test_every_released_python_name_takes_the_calls_that_it_took():
    reasons = {name: why_broken(name, each) for name, each in released("python").items()}

    assert {name: reason for name, reason in reasons.items() if reason} == {}


@pytest.mark.parametrize(
    ("name", "parameters"),
    [("casino.lock:unlocked", None), ("casino.lock:locked", ""), ("casino.lock:locked", "owner")],
)
def test_a_lost_name_a_new_required_argument_and_a_renamed_one_are_noticed(name, parameters):
    assert why_broken(name, parameters)


@pytest.mark.parametrize("way", ["--version", "version"])
def test_the_command_gives_its_own_version_which_the_changelog_describes(way, tmp_path):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]

    done = fairwheel(way, FAIRWHEEL_DATA_DIR=tmp_path / "none", FAIRWHEEL_CURRENCY="wrong")

    assert (done.returncode, done.stdout) == (0, f"fairwheel {version}\n")
    assert f"\n## {version}\n" in (ROOT / "CHANGELOG.md").read_text()
