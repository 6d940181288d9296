from collections.abc import Collection
from functools import cache
from typing import Any, Self

from django.db import models
from django.db.models.base import ModelState


class AppendOnly(models.Model):
    """A record that the database refuses to change or delete. See `casino.append_only`."""

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        super().save(**{**options, "force_insert": True})

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], **options: Any
    ) -> Self:
        """As unpickling does, without `__init__` and its signals: an audit reads millions."""
        names = _attributes_of(cls)
        if options or len(values) != len(names):
            return super().from_db(db, field_names, values, **options)
        record, state = cls.__new__(cls), ModelState()
        state.adding, state.db = False, db
        record.__dict__ = dict(zip(names, values), _state=state)  # noqa: B905 (lengths are equal)
        return record


@cache
def _attributes_of(model: type[models.Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]
