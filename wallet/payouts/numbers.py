"""Reading a bank account as people type it, and writing a name as banks accept it."""

import re
import unicodedata
from typing import TypeVar

from anyascii import anyascii
from django.utils.translation import gettext as _
from stdnum import iban as ibans

from casino.refusals import Invalid
from wallet.bank import secrecy
from wallet.models import NamedAccount

__all__ = ["fill_in", "is_bic", "is_iban", "sepa_name"]

A = TypeVar("A", bound=NamedAccount)

_LONGEST_NAME = 70


def fill_in(
    record: A, *, holder: str, iban: str = "", account_number: str = "", bank_code: str = ""
) -> A:
    """Put what was typed in the record, unsaved. Raises `Invalid`, which names the field."""
    record.holder = " ".join(holder.split())
    if not re.search("[A-Za-z]", sepa_name(holder)) or secrecy.hide_numbers(holder) != holder:
        raise Invalid(_("Enter the name of the account’s holder."), field="holder")
    if iban and account_number:
        raise Invalid(_("Give an IBAN or an account number, not both."), field="account_number")
    number, code = _plain(iban or account_number), _plain(bank_code)
    record.is_iban = not account_number or is_iban(number)
    if record.is_iban:
        _check_iban(number, code)
    else:
        _check_national(number, code)
    record.account, record.bank_code = number, code
    if not record.is_iban:  # two banks may give out the same number
        record.account_fingerprint = secrecy.fingerprint(code + number)
    return record


def is_iban(number: str) -> bool:
    """National rules are left out, as they can refuse an account that works."""
    return number.isascii() and bool(ibans.is_valid(number, check_country=False))


def is_bic(code: str) -> bool:
    """By the pattern of pain.001.001.03, the stricter of the two schemas."""
    return bool(re.fullmatch(r"[A-Z]{6}[A-Z2-9][A-NP-Z0-9]([A-Z0-9]{3})?", code))


def sepa_name(name: str) -> str:
    """The name in SEPA's basic Latin characters, and no longer than SEPA allows."""
    latin = anyascii(unicodedata.normalize("NFC", name)).replace("&", "+").replace("`", "'")
    allowed = re.sub(r"[^A-Za-z0-9?:().,'+-]+", " ", latin)
    return allowed.strip()[:_LONGEST_NAME].rstrip()


def _plain(typed: str) -> str:
    """Without separators, or the word that is often copied along with the number."""
    return secrecy.compact(unicodedata.normalize("NFKC", typed)).removeprefix("IBAN")


def _check_iban(number: str, code: str) -> None:
    if not number:
        raise Invalid(_("Enter an IBAN, or an account number and a bank code."), field="iban")
    if not is_iban(number):
        raise Invalid(_("That is not a valid IBAN. Check it for a typing error."), field="iban")
    if code and not is_bic(code):
        raise Invalid(_("With an IBAN, give the bank’s BIC or no code."), field="bank_code")


def _check_national(number: str, code: str) -> None:
    if re.fullmatch(r"[A-Z]{2}[0-9]{2}[A-Z0-9]{11,}", number):
        raise Invalid(
            _("That is not a valid IBAN. Check it for a typing error."), field="account_number"
        )
    if not re.fullmatch(r"(?=.*[0-9])[A-Z0-9]{4,34}", number):
        raise Invalid(_("An account number has 4 to 34 digits or letters."), field="account_number")
    if not re.fullmatch(r"[A-Z0-9]{3,35}", code):
        raise Invalid(
            _("Enter the bank’s code: its sort code, routing number or BIC."), field="bank_code"
        )
