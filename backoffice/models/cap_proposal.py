from django.db import models
from django.db.models import Q

from backoffice.models.proposal import Proposal
from casino.models import Player
from responsible_gaming.models import SiteCap
from responsible_gaming.models.site_caps import SiteCapTerms


class CapProposal(SiteCapTerms):
    """A looser cap for everyone, which waits for a second person.

    A `Proposal` is about one player, and is decided under their lock. This is about none.
    """

    Status = Proposal.Status

    replaces = models.ForeignKey(SiteCap, models.PROTECT, related_name="proposals")
    reason = models.TextField()
    proposed_by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    proposed_at = models.DateTimeField()
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    decided_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)
    note = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["replaces"], condition=Q(status="open"), name="one_open_cap_proposal"
            )
        ]

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN
