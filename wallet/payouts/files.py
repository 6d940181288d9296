"""A batch as a bank reads it: ISO 20022 credit transfers (pain.001), or CSV.

`sepaxml` writes only transfers between IBANs, and a player may give a national account number.
"""

import csv
from collections.abc import Sequence
from datetime import UTC
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from django.conf import settings
from django.utils import timezone

from casino.money import as_decimal
from casino.spreadsheets import csv_lines
from wallet.bank import secrecy
from wallet.models import BatchFile, NamedAccount, Payout, PayoutBatch
from wallet.payouts.numbers import is_bic, sepa_name

__all__ = ["CSV_HEADER", "digest_of", "pays", "write"]

Format = BatchFile.Format

CSV_HEADER = ("reference", "name", "iban", "account_number", "bank_code", "amount", "currency")

_SEPA_COUNTRIES = (
    "AD AL AT BE BG CH CY CZ DE DK EE ES FI FR GB GI GR HR HU IE IS IT LI LT LU LV MC MD ME MK MT "
    "NL NO PL PT RO RS SE SI SK SM VA"
)


def write(batch: PayoutBatch, payouts: Sequence[Payout], format: str) -> str:
    """The file of an approved batch. It depends on nothing but the batch and its payouts."""
    if format == Format.CSV:
        return "".join(csv_lines(CSV_HEADER, map(_row, payouts)))
    document = Element("Document", xmlns=f"urn:iso:std:iso:20022:tech:xsd:{format}")
    message = SubElement(document, "CstmrCdtTrfInitn")
    header = SubElement(message, "GrpHdr")
    approved_at = timezone.localtime(batch.approved_at, UTC)
    _add(header, "MsgId", batch.message_id)
    _add(header, "CreDtTm", f"{approved_at:%Y-%m-%dT%H:%M:%SZ}")
    _add_totals(header, payouts)
    _add(header, "InitgPty/Nm", sepa_name(batch.holder))
    for is_sepa in (True, False):
        if group := [each for each in payouts if _is_sepa(batch, each) == is_sepa]:
            _add_group(message, batch, group, format=format, is_sepa=is_sepa)
    ElementTree.indent(document)
    body = ElementTree.tostring(document, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def digest_of(batch: PayoutBatch, payouts: Sequence[Payout]) -> str:
    """Of what was approved, without anything that erasure removes."""
    facts = [(each.reference, each.amount) for each in payouts]
    people = batch.made_by_id, batch.approved_by_id
    return secrecy.digest("batch", batch.message_id, people, facts)


def pays(csv_file: str, payouts: Sequence[Payout]) -> bool:
    """Whether the file pays just these. Names are not compared, as transliteration may change."""
    _, *found = ([row[0], *row[2:]] for row in csv.reader(csv_file.splitlines()))
    return found == [[str(cell) for cell in (row[0], *row[2:])] for row in map(_row, payouts)]


def _row(payout: Payout) -> Sequence[object]:
    numbers = (payout.account, "") if payout.is_iban else ("", payout.account)
    money = as_decimal(payout.amount), settings.CURRENCY
    return payout.reference, sepa_name(payout.holder), *numbers, payout.bank_code, *money


def _is_sepa(*ends: NamedAccount) -> bool:
    return settings.CURRENCY == "EUR" and all(
        end.is_iban and end.account[:2] in _SEPA_COUNTRIES.split() for end in ends
    )


def _add_group(
    message: Element, batch: PayoutBatch, payouts: list[Payout], *, format: str, is_sepa: bool
) -> None:
    group = SubElement(message, "PmtInf")
    _add(group, "PmtInfId", f"{batch.message_id}-{1 if is_sepa else 2}")
    _add(group, "PmtMtd", "TRF")
    _add(group, "BtchBookg", "false")  # so that the statement has a line for each reference
    _add_totals(group, payouts)
    if is_sepa:
        _add(group, "PmtTpInf/SvcLvl/Cd", "SEPA")
    day = timezone.localdate(batch.approved_at).isoformat()
    _add(group, "ReqdExctnDt" if format == Format.PAIN_03 else "ReqdExctnDt/Dt", day)
    _add_party(group, "Dbtr", batch)
    _add_bank(group, "DbtrAgt", batch.bank_code, format)
    if is_sepa:
        _add(group, "ChrgBr", "SLEV")
    for payout in payouts:
        transfer = SubElement(group, "CdtTrfTxInf")
        _add(transfer, "PmtId/EndToEndId", payout.reference)
        _add(transfer, "Amt/InstdAmt", as_decimal(payout.amount)).set("Ccy", settings.CURRENCY)
        if payout.bank_code:
            _add_bank(transfer, "CdtrAgt", payout.bank_code, format)
        _add_party(transfer, "Cdtr", payout)
        _add(transfer, "RmtInf/Ustrd", payout.reference)


def _add_totals(parent: Element, payouts: Sequence[Payout]) -> None:
    _add(parent, "NbOfTxs", len(payouts))
    _add(parent, "CtrlSum", as_decimal(sum(each.amount for each in payouts)))


def _add_party(parent: Element, role: str, end: NamedAccount) -> None:
    _add(parent, f"{role}/Nm", sepa_name(end.holder))
    _add(parent, f"{role}Acct/Id/{'IBAN' if end.is_iban else 'Othr/Id'}", end.account)


def _add_bank(parent: Element, role: str, code: str, format: str) -> None:
    if is_bic(code):
        kind = "BIC" if format == Format.PAIN_03 else "BICFI"
    else:
        kind = "ClrSysMmbId/MmbId" if code else "Othr/Id"
    _add(parent, f"{role}/FinInstnId/{kind}", code or "NOTPROVIDED")


def _add(parent: Element, path: str, text: object) -> Element:
    for name in path.split("/"):
        parent = SubElement(parent, name)
    parent.text = str(text)
    return parent
