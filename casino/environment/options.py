"""The options after an address's question mark."""

import re
from typing import NoReturn
from urllib.parse import parse_qsl, urlsplit

from casino.environment.values import WrongSetting, warn

_YES_OR_NO = dict.fromkeys(["1", "true", "yes", "on", "t", "y"], True) | dict.fromkeys(
    ["0", "false", "no", "off", "f", "n"], False
)


class Options:
    """One setting's options. No message repeats a value: it may be a password."""

    def __init__(self, setting: str, address: str) -> None:
        self.setting = setting
        self.given: dict[str, str] = {}
        self.bare_address = address.partition("?")[0]
        for option, value in parse_qsl(urlsplit(address).query, keep_blank_values=True):
            if not value:
                self.ignore(option, "it has no value")
            elif self.given.setdefault(option, value) != value:
                self.warn(option, "is given twice, and only the first counts")

    def ignore(self, option: str, reason: str) -> None:
        self.warn(option, f"is ignored: {reason}")

    def warn(self, option: str, problem: str) -> None:
        warn(self._line(option, problem))

    def refuse(self, option: str, problem: str) -> NoReturn:
        raise WrongSetting(self._line(option, problem)) from None

    def _line(self, option: str, problem: str) -> str:
        # What is no plain name may be the rest of a password that has a question mark in it.
        subject = f"the option {option!r}" if re.fullmatch(r"[\w.-]+", option) else "an option"
        return f"{self.setting}: {subject} {problem}."


def yes_or_no(value: str) -> bool | None:
    return _YES_OR_NO.get(value.lower())
