"""Noticing that what a form was filled in against has changed since its page was drawn.

The form carries a digest of each fact. If one differs when it comes back, nothing is saved: the
form is shown again with the colleague's changes in it, beside what its sender typed.
"""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import Model
from django.http import QueryDict
from django.utils.crypto import salted_hmac

from backoffice.changes import sentence, written

FIELD = "seen"

Facts = Mapping[str, object]
"""By the name of the form's field, where one edits the fact."""

_MOVE_BY_THEMSELVES = ("clock", "has_news", "last_login", "password")


def seen_field() -> forms.Field:
    """It is optional, for programs that send only the fields that they know."""
    return forms.CharField(required=False, widget=forms.HiddenInput)


def facts_of(record: Model) -> dict[str, object]:
    """Everything that is stored in the record's own row."""
    names = (field.name for field in record._meta.concrete_fields)
    return {name: getattr(record, name) for name in names if name not in _MOVE_BY_THEMSELVES}


def seal(facts: Facts) -> str:
    return " ".join(_digest(name, value) for name, value in facts.items())


def changed(sent: QueryDict, facts: Facts) -> dict[str, object]:
    """The facts that are no longer as the form's page showed them."""
    if not (seen := set(sent.get(FIELD, "").split())):
        return {}
    return {name: value for name, value in facts.items() if _digest(name, value) not in seen}


def merged(sent: QueryDict, changes: Facts, fresh: forms.BaseForm) -> QueryDict:
    """What was sent, but with the `fresh` form's seal, and its values of the changed facts."""
    data = sent.copy()
    for name in fresh.fields.keys() & {FIELD, *changes}:
        value: Any = fresh[name].value()
        values = value if isinstance(value, list) else [value]
        data.setlist(name, [str(each) for each in values if each is not None and each is not False])
    return data


def warning(changes: Facts, fresh: forms.BaseForm | None = None) -> str:
    labels = {field.name: field.label for field in fresh or ()}
    told = "; ".join(
        f"“{labels.get(name) or sentence(name)}” is now {written(name, value)}"
        for name, value in changes.items()
    )
    return (
        f"Nothing was saved, because this changed while your page was open: {told.rstrip('.')}. "
        "Look again, and send the form once more if it still holds."
    )


def _digest(name: str, value: object) -> str:
    fact = ascii((name, value.pk if isinstance(value, Model) else str(value)))
    return salted_hmac(__name__, fact, algorithm="sha256").hexdigest()[:12]
