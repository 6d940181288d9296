from django.db import models
from django.db.models import Q

from backoffice.models.proposal import Proposed
from responsible_gaming.models import SiteCap
from responsible_gaming.models.site_caps import SiteCapTerms


class CapProposal(SiteCapTerms, Proposed):
    """A looser cap for everyone, which waits for a second person.

    A `Proposal` is about one player, and is decided under their lock. This is about none.
    """

    replaces = models.ForeignKey(SiteCap, models.PROTECT, related_name="proposals")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["replaces"], condition=Q(status="open"), name="one_open_cap_proposal"
            )
        ]
