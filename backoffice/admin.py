from django.contrib import admin

from backoffice.desk import approvals, audit_log, books, ledger, payments, players, rounds, staff
from backoffice.models import AuditRun, Proposal, StaffMember
from casino.models import AuditEvent, Player
from fairness.models import Round
from wallet.models import Payment, Transfer

admin.site.register(Player, players.Players)
admin.site.register(Round, rounds.Rounds)
admin.site.register(Proposal, approvals.Proposals)
admin.site.register(Payment, payments.Payments)
admin.site.register(Transfer, ledger.Transfers)
admin.site.register(AuditRun, books.AuditRuns)
admin.site.register(AuditEvent, audit_log.AuditLog)
admin.site.register(StaffMember, staff.Staff)
