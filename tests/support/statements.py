"""Bank statements in each format, written as a bank would, for the site's own payments."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from xml.sax.saxutils import escape

from django.conf import settings
from django.utils import timezone

from tests.support.processes import ROOT

SAMPLES = ROOT.parent / "shared" / "data" / "bank-statements"
SITE_IBAN = "DE02120300000000202051"
PAYER_IBAN = "DE89370400440532013000"
CSV_LAYOUT = {
    "delimiter": ";",
    "date_column": 0,
    "date_format": "%d.%m.%Y",
    "decimal_mark": ",",
    "name_column": 1,
    "account_column": 2,
    "amount_column": 4,
}


@dataclass(frozen=True)
class Entry:
    amount: int
    text: str = ""
    name: str = "Jörg Müller"
    account: str = PAYER_IBAN
    is_reversal: bool = False
    currency: str = field(default_factory=lambda: settings.CURRENCY)
    booked: date = field(default_factory=timezone.localdate)


def entry_for(payment, **changes):
    """The line that settles a deposit, a withdrawal or a return."""
    sign = 1 if getattr(payment, "kind", "") == "deposit" else -1
    return Entry(**{"amount": sign * payment.amount, "text": payment.reference, **changes})


def _figures(cents, mark="."):
    return str(Decimal(abs(cents)).scaleb(-2)).replace(".", mark)


def camt(*entries, opening=None, closing=None):
    """With balances, if it has an `opening`."""

    def money(cents, currency):
        sign = "DBIT" if cents < 0 else "CRDT"
        return f'<Amt Ccy="{currency}">{_figures(cents)}</Amt><CdtDbtInd>{sign}</CdtDbtInd>'

    def balance(code, cents, entry):
        kind = f"<Tp><CdOrPrtry><Cd>{code}</Cd></CdOrPrtry></Tp>"
        return f"<Bal>{kind}{money(cents, entry.currency)}<Dt><Dt>{entry.booked}</Dt></Dt></Bal>"

    parts = []
    if opening is not None:
        closing = opening + sum(each.amount for each in entries) if closing is None else closing
        parts += [balance("OPBD", opening, entries[0]), balance("CLBD", closing, entries[-1])]
    for number, each in enumerate(entries):
        party = "Dbtr" if each.amount > 0 else "Cdtr"
        parts.append(
            f"<Ntry>{money(each.amount, each.currency)}"
            f"<RvslInd>{str(each.is_reversal).lower()}</RvslInd><Sts>BOOK</Sts>"
            f"<BookgDt><Dt>{each.booked}</Dt></BookgDt><NtryDtls><TxDtls>"
            f"<Refs><EndToEndId>E{number}</EndToEndId></Refs>"
            f"<RltdPties><{party}><Nm>{escape(each.name)}</Nm></{party}>"
            f"<{party}Acct><Id><IBAN>{each.account}</IBAN></Id></{party}Acct></RltdPties>"
            f"<RmtInf><Ustrd>{escape(each.text)}</Ustrd></RmtInf></TxDtls></NtryDtls></Ntry>"
        )
    return (
        '<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02"><BkToCstmrStmt><Stmt>'
        f"<Acct><Id><IBAN>{SITE_IBAN}</IBAN></Id></Acct>{''.join(parts)}"
        "</Stmt></BkToCstmrStmt></Document>"
    ).encode()


def mt940(*entries, opening=0):
    """It has national account numbers, and names in SWIFT's character set."""

    def balance(cents, entry):
        return f"{'CD'[cents < 0]}{entry.booked:%y%m%d}{entry.currency}{_figures(cents, ',')}"

    fields = [":20:1", ":25:12030000/202051", ":28C:1", f":60F:{balance(opening, entries[0])}"]
    for number, each in enumerate(entries):
        mark = ("RD", "RC")[each.amount < 0] if each.is_reversal else "CD"[each.amount < 0]
        name = each.name.upper().replace("Ö", "OE").replace("Ü", "UE")
        fields += [
            f":61:{each.booked:%y%m%d}{mark}{_figures(each.amount, ',')}NTRFNONREF//{number}",
            f":86:166?20{each.text[:9]}\r\n?21{each.text[9:]}?31{each.account[12:]}?32{name}",
        ]
    closing = balance(opening + sum(each.amount for each in entries), entries[-1])
    return "\r\n".join([*fields, f":62F:{closing}", "-", ""]).encode()


def csv(*entries):
    """As `CSV_LAYOUT` describes."""
    rows = [
        f"{each.booked:%d.%m.%Y};{each.name};{each.account};{each.text};"
        f"{'-' * (each.amount < 0)}{_figures(each.amount, ',')};{number}"
        for number, each in enumerate(entries, 1)
    ]
    return "\r\n".join(["Date;Name;Account;Purpose;Amount;Row", *rows, ""]).encode()


def imported(content):
    """Import it, and give each line's outcome, with its reason if it has one.

    The preview is made first, and has to say the same.
    """
    from wallet.bank import importing, uploads
    from wallet.bank.formats import Layout

    layout = Layout(**CSV_LAYOUT)
    statements = uploads.statements_of(content, layout)
    foreseen = importing.preview(statements, layout)
    upload = importing.new_import(name="statement", content=content, actor=None)
    results = importing.import_statements(upload, statements, layout)
    assert foreseen == results
    return [
        ": ".join(filter(None, (each.outcome, each.verdict and each.verdict.reason)))
        for each in results
    ]
