from typing import TypeVar

from django.db.models import Model
from django.http import HttpResponseBase

from backoffice.desk.actions import Action
from backoffice.models import Right
from backoffice.roles import may, require

M = TypeVar("M", bound=Model)


class SetUpAction(Action[M]):
    """An Operator's form, on a page that an Auditor may read as well."""

    right = Right.CHANGE_SETUP

    def respond(self) -> HttpResponseBase:
        if self.request.method != "GET" or may(self.actor, self.right):
            return super().respond()
        require(self.actor, Right.READ_SETUP)
        form = self.form()
        for field in form.fields.values():
            field.disabled = True
        return self.page(form)

    def back(self) -> str:
        return self.request.path
