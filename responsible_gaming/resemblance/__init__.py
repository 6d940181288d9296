"""When two addresses or two names may be one person's. No Django here."""

from responsible_gaming.resemblance.addresses import mailbox
from responsible_gaming.resemblance.names import Name, names_resemble

__all__ = ["Name", "mailbox", "names_resemble"]
