from wallet.models.accounts import HoldsAccount
from wallet.models.imports import BankStatement, CsvLayout, StatementImport, WaitingFile
from wallet.models.ledger import APART_FROM_PLAY, Account, Payment, Transfer
from wallet.models.lines import BankLine, BankReturn, LineDecision, LineDetails

__all__ = [
    "APART_FROM_PLAY",
    "Account",
    "BankLine",
    "BankReturn",
    "BankStatement",
    "CsvLayout",
    "HoldsAccount",
    "LineDecision",
    "LineDetails",
    "Payment",
    "StatementImport",
    "Transfer",
    "WaitingFile",
]
