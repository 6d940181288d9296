"""Many values as one, in JSON, whose functions each database spells in its own way."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import BooleanField, DateField, Model, UUIDField
from django.db.models.expressions import RawSQL

from casino.sql.records import M, columns_of
from casino.sql.running import ON_POSTGRES, aware

GIVEN_IDS = (
    "SELECT json_array_elements_text(%s::json)::bigint"
    if ON_POSTGRES
    else "SELECT value FROM json_each(%s)"
)
"""A subquery of any number of ids, whose one parameter is their list in JSON."""


def among_ids(ids: Iterable[int]) -> RawSQL:
    """For `__in`, as one parameter however many they are."""
    return RawSQL(GIVEN_IDS, [json.dumps(sorted(set(ids)))])  # noqa: S611 (a constant)


def json_row(columns: str) -> str:
    """SQL for these columns as one: the text of a JSON array."""
    return f"json_build_array({columns})::text" if ON_POSTGRES else f"json_array({columns})"


def json_rows(columns: str) -> str:
    """SQL for these columns of all rows as one value, in no order. `rows_in` reads it."""
    if ON_POSTGRES:
        return f"json_agg(json_build_array({columns}))::text"
    return f"json_group_array(json_array({columns}))"


def rows_in(column: str | None) -> list[list[Any]]:
    return json.loads(column) if column else []


def listed(model: type[Model], where: str) -> str:
    """SQL for one column that holds all the records that match. `records_in` reads it."""
    return f"(SELECT {json_rows(columns_of(model))} FROM {model._meta.db_table} WHERE {where})"  # noqa: S608


def records_in(model: type[M], column: str | None) -> list[M]:
    found = rows_in(column)
    for values in found:
        for position, field in _fields_that_json_lacks(model):
            if values[position] is not None:
                values[position] = aware(field.to_python(values[position]))
    return [model.from_db(DEFAULT_DB_ALIAS, (), values) for values in found]


@cache
def _fields_that_json_lacks(model: type[Model]) -> list[tuple[int, Any]]:
    fields = enumerate(getattr(each, "target_field", each) for each in model._meta.concrete_fields)
    return [each for each in fields if isinstance(each[1], BooleanField | DateField | UUIDField)]
