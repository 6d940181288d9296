"""The staff, and their roles."""

from typing import Any

from allauth.mfa.models import Authenticator
from django import forms
from django.contrib import admin
from django.contrib.auth.password_validation import validate_password
from django.db.models import Exists, Min, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse

from backoffice import staff
from backoffice.desk import cells
from backoffice.desk.actions import Action, TextField
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, choice_filter
from backoffice.desk.pages import StaffRequest, list_url, show
from backoffice.desk.stale import Facts
from backoffice.models import Right, StaffMember
from backoffice.roles import ROLES
from backoffice.search import named


class _MemberForm(forms.Form):
    first_name = forms.CharField(max_length=100)
    last_name = forms.CharField(max_length=100, required=False)
    roles = forms.MultipleChoiceField(
        choices=[(name, f"{name}: {role.purpose}") for name, role in ROLES.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


class AddMember(Action[StaffMember]):
    right = Right.CHANGE_SETUP
    title = "Add a member of staff"
    explanation = "This makes a new account, which cannot play. A player’s cannot be made staff."

    class Form(_MemberForm):
        email = forms.EmailField(label="E-mail address", max_length=254)
        password = forms.CharField(
            label="First password",
            strip=False,
            validators=[validate_password],
            widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
            help_text="Ask them to change it when they first sign in.",
        )
        field_order = ["first_name", "last_name", "email", "password"]

    def about(self) -> str:
        return ""

    def perform(self, answers: dict[str, Any]) -> str:
        return f"{staff.add_member(actor=self.actor, **answers)} can now sign in."

    def back(self) -> str:
        return list_url(StaffMember)


class ChangeMember(Action[StaffMember]):
    right = Right.CHANGE_SETUP
    title = "Change this account"
    button = "Save"
    explanation = "An account is never deleted, since the audit log names it. Switch it off."

    class Form(_MemberForm):
        is_active = forms.BooleanField(label="Can sign in", required=False)
        reason = TextField()

    def initial(self) -> dict[str, Any]:
        names = ("first_name", "last_name", "is_active")
        roles = sorted(group.name for group in self.subject.groups.all())
        return {name: getattr(self.subject, name) for name in names} | {"roles": roles}

    def facts(self) -> Facts:
        return self.initial()

    def perform(self, answers: dict[str, Any]) -> str:
        staff.change_member(actor=self.actor, member=self.subject, **answers)
        return "The account is changed."


class ResetSecondFactor(Action[StaffMember]):
    right = Right.CHANGE_SETUP
    title = "Reset the second factor"
    explanation = (
        "For a colleague who has lost their authenticator app and their recovery codes. "
        "Make sure that it is they who ask."
    )
    is_grave = True

    def applies(self) -> bool:
        has_one = Authenticator.objects.filter(user=self.subject).exists()
        return has_one and self.subject != self.actor

    def facts(self) -> Facts:
        factors = Authenticator.objects.filter(user=self.subject)
        return {"second_factor_set_up": factors.aggregate(at=Min("created_at"))["at"]}

    def perform(self, answers: dict[str, Any]) -> str:
        staff.reset_second_factor(actor=self.actor, member=self.subject, **answers)
        return f"{self.subject} can now set up a new authenticator app."


def member_page(request: StaffRequest, member: StaffMember) -> HttpResponse:
    return show(request, "member", str(member), member=member)


class Staff(DeskList[StaffMember]):
    right = Right.READ_SETUP
    title = "Staff"
    explanation = "Approvals take two people, so give Compliance and Finance at least two each."
    pages = {"change": member_page}
    row_actions = {"edit": ChangeMember, "reset": ResetSecondFactor}
    add_action = AddMember
    player_field = None
    list_display = [
        column("E-mail address", "email", sorts=True),
        "name",
        "roles",
        column("Second factor", "has_second_factor", lambda has: "Yes" if has else "No"),
        column("Last sign-in", "last_login", cells.when, sorts=True),
        column("Status", "is_active", lambda on: cells.badge("active" if on else "switched_off")),
    ]
    list_filter = [
        choice_filter("role", "role", {name: (name, Q(groups__name=name)) for name in ROLES})
    ]
    ordering = ["-is_active", "email"]
    search_help_text = "A name or e-mail address."

    def get_queryset(self, request: HttpRequest) -> QuerySet[StaffMember]:
        apps = Authenticator.objects.filter(user=OuterRef("pk"), type=Authenticator.Type.TOTP)
        members = super().get_queryset(request).filter(is_staff=True)
        return members.annotate(has_second_factor=Exists(apps)).prefetch_related("groups")

    def matching(self, term: str) -> Q:
        return named(term)

    @admin.display(description="Name")
    def name(self, member: StaffMember) -> str:
        return member.get_full_name()

    @admin.display(description="Roles")
    def roles(self, member: StaffMember) -> str:
        return ", ".join(member.roles)
