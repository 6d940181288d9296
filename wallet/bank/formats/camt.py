"""ISO 20022's camt.052, .053 and .054. Each version has its own namespace, so none is looked at."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from wallet.bank.formats.statements import (
    Balance,
    Line,
    Statement,
    Unreadable,
    minor_units,
    quoted,
    tidy,
)

__all__ = ["read"]

_FORMATS = {"Rpt": "camt.052", "Stmt": "camt.053", "Ntfctn": "camt.054"}
_SIGNS = {"CRDT": 1, "DBIT": -1}
_TEXTS = (
    "RmtInf/Ustrd",
    "RmtInf/Strd//Ref",
    "RmtInf/Strd//CdtrRef",
    "RmtInf/Strd//Nb",
    "RmtInf/Strd/AddtlRmtInf",
    "Refs/EndToEndId",
    "Refs/InstrId",
    "Refs/PmtInfId",
    "Refs/Prtry/Ref",
    "RtrInf/AddtlInf",
    "AddtlTxInf",
)
_DEEPEST = 100


def read(content: bytes) -> list[Statement]:
    statements: list[Statement] = []
    lines: list[Line] = []
    for element in _closed_elements(content):
        if element.tag == "Ntry":
            try:
                lines += _lines_of(element)
            except Unreadable as error:
                place = f"Statement {len(statements) + 1}, transaction {len(lines) + 1}"
                raise Unreadable(f"{place}: {error}") from None
            element.clear()
        elif element.tag in _FORMATS and element.find("Acct") is not None:
            statements.append(_statement(element, lines))
            lines = []
    if lines or not statements:
        raise Unreadable(
            "The file is XML, but not a camt.052, .053 or .054 statement of an account."
        )
    return statements


def _closed_elements(content: bytes) -> Iterator[Element]:
    """Each element as it ends, under its local name."""
    depth = 0
    try:
        for event, element in iterparse(
            io.BytesIO(content.lstrip()), ("start", "end"), forbid_dtd=True
        ):
            depth += 1 if event == "start" else -1
            if depth > _DEEPEST:
                raise Unreadable("The XML is nested far deeper than any statement.")
            if event == "end":
                element.tag = element.tag.rpartition("}")[2]
                yield element
    except DefusedXmlException:
        raise Unreadable(
            "The XML declares a document type or entities, as no statement does."
        ) from None
    except (ParseError, LookupError, ValueError) as error:
        raise Unreadable(f"The XML is damaged or cut short: {tidy(str(error))}.") from None


def _statement(element: Element, lines: list[Line]) -> Statement:
    balances = {_text(each, "Tp//Cd"): each for each in reversed(element.findall("Bal"))}
    opening, closing = balances.get("OPBD", balances.get("PRCD")), balances.get("CLBD")
    stated = [each.get("Ccy", "") for each in element.iterfind("Bal/Amt")]
    currencies = [_text(element, "Acct/Ccy"), *stated, *(line.currency for line in lines[:1])]
    return Statement(
        format=_FORMATS[element.tag],
        account=_account(element, "Acct"),
        currency=next(filter(None, currencies), ""),
        lines=lines,
        opening=_balance(opening),
        closing=_balance(closing),
    )


def _balance(element: Element | None) -> Balance | None:
    if element is None:
        return None
    return Balance(_sign(element) * _amount(element.find("Amt"))[0], _day(element, "Dt"))


def _lines_of(entry: Element) -> list[Line]:
    if not (status := _text(entry, "Sts/Cd", "Sts/Prtry", "Sts")):
        raise Unreadable("it does not say whether it is booked.")
    if status.upper() != "BOOK":
        return []
    sign, (amount, currency) = _sign(entry), _amount(entry.find("Amt"))
    whole = Line(
        amount=sign * amount,
        currency=currency,
        booked=_day(entry, "BookgDt", "ValDt"),
        is_reversal=_text(entry, "RvslInd") in ("true", "1") or _is_returned(entry),
    )
    details = entry.findall(".//TxDtls")
    if len(details) > 1 and (parts := _parts(details, sign, whole)):
        return [
            _described(replace(whole, amount=part), detail)
            for part, detail in zip(parts, details, strict=True)
        ]
    texts = [_described(whole, detail).text for detail in details]
    texts += [_text(entry, ".//Btch/PmtInfId"), _text(entry, "AddtlNtryInf")]
    line = _described(whole, *details) if len(details) == 1 else whole
    return [replace(line, text=tidy(*texts), message=line.message or texts[-1])]


def _parts(details: list[Element], sign: int, whole: Line) -> list[int] | None:
    """The details' own amounts, if they add up to what was booked. `InstdAmt` is only a wish."""
    for path in ("Amt", "AmtDtls/TxAmt/Amt"):
        amounts = [detail.find(path) for detail in details]
        if all(each is not None and each.get("Ccy") == whole.currency for each in amounts):
            parts = [
                _SIGNS.get(_text(detail, "CdtDbtInd"), sign) * _amount(amount)[0]
                for detail, amount in zip(details, amounts, strict=True)
            ]
            if sum(parts) == whole.amount:
                return parts
    return None


def _described(line: Line, detail: Element) -> Line:
    party = "RltdPties/Dbtr" if line.amount > 0 else "RltdPties/Cdtr"
    texts = (each.text for path in _TEXTS for each in detail.iterfind(path))
    return replace(
        line,
        text=tidy(*(text for text in texts if text != "NOTPROVIDED")),
        message=tidy(*(each.text for each in detail.iterfind("RmtInf//*"))),
        name=_text(detail, f"{party}/Nm", f"{party}/Pty/Nm"),
        account=_account(detail, f"{party}Acct"),
        is_reversal=line.is_reversal or detail.find("RtrInf") is not None or _is_returned(detail),
    )


def _is_returned(element: Element) -> bool:
    return _text(element, "BkTxCd/Domn/Fmly/SubFmlyCd") == "RRTN"


def _account(element: Element, path: str) -> str:
    return _text(
        element, *(f"{path}/Id/{each}" for each in ("IBAN", "Othr/Id", "BBAN", "PrtryAcct/Id"))
    )


def _sign(element: Element) -> int:
    if (mark := _text(element, "CdtDbtInd")) not in _SIGNS:
        raise Unreadable(f"{quoted(mark)} is neither CRDT nor DBIT.")
    return _SIGNS[mark]


def _amount(element: Element | None) -> tuple[int, str]:
    figures = "" if element is None else tidy(element.text)
    if element is None or not re.fullmatch(r"\+?(\d{1,18}\.?\d{0,9}|\.\d{1,9})", figures, re.ASCII):
        raise Unreadable(f"{quoted(figures)} is not an amount.")
    currency = element.get("Ccy", "")
    return minor_units(Decimal(figures), currency), currency


def _day(element: Element, *paths: str) -> date:
    """The day as it is written, whatever time and zone follow it."""
    written = _text(element, *(f"{path}/{kind}" for path in paths for kind in ("Dt", "DtTm")))
    try:
        return date.fromisoformat(written[:10])
    except ValueError:
        raise Unreadable(f"{quoted(written)} is not a date.") from None


def _text(element: Element, *paths: str) -> str:
    """The first of these that has any."""
    return next(filter(None, (tidy(element.findtext(path)) for path in paths)), "")
