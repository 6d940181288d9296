"""Who may sign up."""

from casino.joining.admission import NotAdmitted, admit, link_of, may_sign_up, present

__all__ = ["NotAdmitted", "admit", "link_of", "may_sign_up", "present"]
