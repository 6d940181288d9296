from wallet.models.accounts import HoldsAccount
from wallet.models.imports import BankStatement, CsvLayout, StatementImport, WaitingFile
from wallet.models.ledger import APART_FROM_PLAY, Account, Payment, Transfer
from wallet.models.lines import BankLine, BankReturn, LineDecision, LineDetails
from wallet.models.payouts import (
    BatchFile,
    HoldRules,
    NamedAccount,
    Payout,
    PayoutAccount,
    PayoutBatch,
    PayoutHold,
    SiteAccount,
)

__all__ = [
    "APART_FROM_PLAY",
    "Account",
    "BankLine",
    "BankReturn",
    "BankStatement",
    "BatchFile",
    "CsvLayout",
    "HoldRules",
    "HoldsAccount",
    "LineDecision",
    "LineDetails",
    "NamedAccount",
    "Payment",
    "Payout",
    "PayoutAccount",
    "PayoutBatch",
    "PayoutHold",
    "SiteAccount",
    "StatementImport",
    "Transfer",
    "WaitingFile",
]
