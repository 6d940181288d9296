"""Storing a `Sentence` in a model."""

from typing import Any

from django.db import models
from django.db.models.query_utils import DeferredAttribute

from casino.languages.sentences import Sentence, from_facts

__all__ = ["SentenceField"]


class _Worded(DeferredAttribute):
    def __get__(self, record: Any, model: Any = None) -> Any:
        if record is not None and record.facts:
            return from_facts(record.facts)
        return super().__get__(record, model)

    def __set__(self, record: Any, text: object) -> None:
        if isinstance(text, Sentence):
            record.facts, text = text.facts, ""
        elif text and self.field.attname in vars(record):
            record.facts = None
        vars(record)[self.field.attname] = text


class SentenceField(models.TextField[str, str]):
    """Text that reads in the active language, if it was given as a `Sentence`.

    The sentence goes into the model's nullable JSON field `facts`, which must be declared first,
    and this column stays empty. Plain text is kept in the column, and reads as written.
    """

    descriptor_class = _Worded

    def pre_save(self, record: models.Model, add: bool) -> Any:
        return vars(record)[self.attname]

    def deconstruct(self) -> Any:
        name, _, arguments, options = super().deconstruct()
        return name, "django.db.models.TextField", arguments, options
