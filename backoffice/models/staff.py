from django.db import models

from casino.models import Player


class Right(models.TextChoices):
    """What the desk lets someone do. Each is a Django permission, which the roles hand out."""

    FIND_PLAYERS = "find_players"
    READ_FILES = "read_files"
    READ_ROUNDS = "read_rounds"
    READ_CASES = "read_cases"
    READ_LIMITS = "read_limits"
    READ_MESSAGES = "read_messages"
    READ_PROPOSALS = "read_proposals"
    READ_BOOKS = "read_books"
    READ_OVERVIEW = "read_overview"
    READ_REPORTS = "read_reports"
    READ_AUDIT_LOG = "read_audit_log"
    READ_SETUP = "read_setup"
    ADD_NOTES = "add_notes"
    ANSWER_PLAYERS = "answer_players"
    RECORD_BREAKS = "record_breaks"
    PROTECT_PLAYERS = "protect_players"
    REVIEW_LIMITS = "review_limits"
    CAP_EVERYONE = "cap_everyone"
    RECORD_CHECKS = "record_checks"
    EXPORT_EVIDENCE = "export_evidence"
    MOVE_MONEY = "move_money"
    CHANGE_SETUP = "change_setup"
    CHOOSE_ALERTS = "choose_alerts"


class StaffMember(Player):
    """The accounts that run the site, as a list of their own in the admin."""

    class Meta:
        proxy = True
        verbose_name = "member of staff"
        verbose_name_plural = "staff"
        default_permissions = ()
        permissions = [*Right.choices]

    @property
    def roles(self) -> list[str]:
        groups = sorted(group.name for group in self.groups.all())
        return ["Owner", *groups] if self.is_superuser else groups
