from django.contrib import admin

from backoffice.desk import (
    approvals,
    audit_log,
    books,
    cases,
    contacts,
    conversations,
    increases,
    ledger,
    mail,
    matches,
    nights,
    payments,
    players,
    returns,
    rounds,
    site_setup,
    staff,
    tables,
)
from backoffice.desk.bank import imports, lines
from backoffice.desk.bank import returns as bank_returns
from backoffice.desk.payouts import batches, holds
from backoffice.desk.shared import chains, spins
from backoffice.models import AuditRun, Contact, MessageTemplate, Proposal, StaffMember
from casino.models import AuditEvent, OutboundEmail, Player
from fairness.models import Round, SeedChain, SharedSpin
from responsible_gaming import models as protection
from roulette.models import Guest, Night, Table
from wallet.models import (
    BankLine,
    BankReturn,
    Payment,
    PayoutBatch,
    PayoutHold,
    StatementImport,
    Transfer,
)

admin.site.register(Player, players.Players)
admin.site.register(Round, rounds.Rounds)
admin.site.register(SharedSpin, spins.Spins)
admin.site.register(SeedChain, chains.Chains)
admin.site.register(Contact, contacts.Contacts)
admin.site.register(protection.Conversation, conversations.Conversations)
admin.site.register(MessageTemplate, conversations.Templates)
admin.site.register(protection.Case, cases.Cases)
admin.site.register(protection.LimitChange, increases.Increases)
admin.site.register(protection.ReturnRequest, returns.Returns)
admin.site.register(protection.IdentityMatch, matches.Matches)
admin.site.register(Proposal, approvals.Proposals)
admin.site.register(Payment, payments.Payments)
admin.site.register(StatementImport, imports.Imports)
admin.site.register(BankLine, lines.Lines)
admin.site.register(BankReturn, bank_returns.Returns)
admin.site.register(PayoutBatch, batches.Batches)
admin.site.register(PayoutHold, holds.Holds)
admin.site.register(Transfer, ledger.Transfers)
admin.site.register(AuditRun, books.AuditRuns)
admin.site.register(AuditEvent, audit_log.AuditLog)
admin.site.register(protection.Thresholds, site_setup.MarkerThresholds)
admin.site.register(protection.HelpLink, site_setup.HelpLinks)
admin.site.register(OutboundEmail, mail.UnsentMail)
admin.site.register(StaffMember, staff.Staff)
admin.site.register(Night, nights.Nights)
admin.site.register(Guest, nights.Guests)
admin.site.unregister(Table)
admin.site.register(Table, tables.Tables)
