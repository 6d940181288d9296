"""From the bytes of an exported file to a history."""

import json
from contextlib import suppress
from dataclasses import dataclass, field

from fairness.verifier.fields import Fields
from fairness.verifier.keys import read_key
from fairness.verifier.report import Faulty

FORMAT = "fairwheel-history"
VERSION = 1
"""Of every payload, and of a file without shared tables."""
LATEST_FILE_VERSION = 2


class Unreadable(Exception):
    """The file is no history that can be checked. The message is one line for the player."""


@dataclass(frozen=True, slots=True)
class History:
    keys: list[dict[str, str]]
    receipts: list[object]
    head: object
    chains: list[object] = field(default_factory=list)


def read_history(data: bytes) -> History:
    document = _parse(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Unreadable("The file is JSON, but not an exported Fairwheel history.")
    version = document.get("version")
    if type(version) is int and version > LATEST_FILE_VERSION:
        raise Unreadable(
            f"The file has a format later than version {LATEST_FILE_VERSION}: update Fairwheel."
        )
    if version not in (VERSION, LATEST_FILE_VERSION) or version is True:
        raise Unreadable("The file does not say which version of the format it has.")
    if not isinstance(receipts := document.get("receipts"), list):
        raise Unreadable("The file has no list of receipts.")
    chains = [] if version == VERSION else _chains(document.get("chains"))
    return History(_keys(document), receipts, document.get("head"), chains)


def _chains(listed: object) -> list[object]:
    with suppress(Faulty):
        if isinstance(listed, list) and all(Fields(each).text("anchor") for each in listed):
            return listed
    raise Unreadable("The file's list of chains is missing or damaged.")


def _parse(data: bytes) -> object:
    try:
        # Given bytes, json tells UTF-8, -16 and -32 apart, with or without a BOM.
        return json.loads(data)
    except RecursionError:
        raise Unreadable("The file is nested too deeply to be a history.") from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise Unreadable("The file is empty.") from None
        raise Unreadable(
            f"The file is not JSON, or its download broke off (line {error.lineno})."
        ) from None
    except ValueError:
        raise Unreadable("The file is not JSON text.") from None


def _keys(document: object) -> list[dict[str, str]]:
    try:
        keys = [
            {"id": key.text("id"), "public_key": key.text("public_key")}
            for key in Fields(document).objects("keys")
        ]
        for key in keys:
            read_key(key["public_key"])
    except (Faulty, ValueError):
        raise Unreadable("The file's list of public keys is damaged.") from None
    return keys
