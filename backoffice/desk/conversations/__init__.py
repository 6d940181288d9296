"""The queue of players' messages, the forms that write to them, and their templates."""

from backoffice.desk.conversations.queue import Conversations
from backoffice.desk.conversations.templates import Templates
from backoffice.desk.conversations.writing import WriteFirst

__all__ = ["Conversations", "Templates", "WriteFirst"]
