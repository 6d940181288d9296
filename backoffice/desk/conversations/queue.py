"""The queue of questions, complaints and disputes, and each one's page."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from backoffice import conversations
from backoffice.conversations.handling import CLOSED
from backoffice.desk import cells
from backoffice.desk.actions import Action
from backoffice.desk.cells import column
from backoffice.desk.conversations.writing import MessageForm, TemplateChoice
from backoffice.desk.lists import DeskList, choice_filter, field_filter
from backoffice.desk.pages import StaffRequest, list_url, show
from backoffice.desk.stale import Facts
from backoffice.models import Right
from backoffice.roles import holders
from casino import audit_log
from responsible_gaming.models import Conversation, Message

Kind = Conversation.Kind


class _Work(Action[Conversation]):
    right = Right.ANSWER_PLAYERS

    def about(self) -> str:
        return f"{self.subject}, with {self.subject.player}"

    def facts(self) -> Facts:
        """Nobody answers without having been shown the last word, whoever had it."""
        last = self.subject.messages.last()
        return {"last_message": last and f"“{last.text}”, by {last.staff or 'the player'}"}


class Answer(_Work):
    title = "Answer"
    button = "Send"
    Form = MessageForm

    def applies(self) -> bool:
        return self.subject.player.closed_at is None

    def initial(self) -> dict[str, Any]:
        return TemplateChoice(self.request, self.subject.player).initial()

    def perform(self, answers: dict[str, Any]) -> str:
        conversations.answer(actor=self.actor, conversation=self.subject, **answers)
        stays = " The complaint stays open until it is decided."
        return f"Your answer is sent.{stays if self.subject.is_open_complaint else ''}"


class Decide(_Work):
    title = "Decide the complaint"
    explanation = (
        "This is the final answer, so give the reasons, and say where they can turn next. "
        "It moves no money: Finance proposes a void or an adjustment."
    )

    class Form(MessageForm):
        outcome = forms.ChoiceField(choices=[("", "Choose…"), *Conversation.Outcome.choices])
        field_order = ["outcome", "text"]

    def applies(self) -> bool:
        return self.subject.is_open_complaint

    def cautions(self) -> list[str]:
        is_closed = self.subject.player.closed_at
        return [f"{CLOSED} Send them your answer in another way too."] if is_closed else []

    def perform(self, answers: dict[str, Any]) -> str:
        conversations.decide(actor=self.actor, conversation=self.subject, **answers)
        return f"{self.subject} is decided: {self.subject.get_outcome_display().lower()}."


class LeaveUnanswered(_Work):
    title = "No answer is needed"
    explanation = "It leaves the queue, until the player writes again. They are told nothing."

    def applies(self) -> bool:
        return bool(self.subject.due_at) and not self.subject.is_open_complaint

    def perform(self, answers: dict[str, Any]) -> str:
        conversations.leave_unanswered(actor=self.actor, conversation=self.subject, **answers)
        return f"{self.subject} has left the queue."

    def back(self) -> str:
        return list_url(Conversation)


class TreatAsComplaint(_Work):
    title = "Treat as a complaint"
    explanation = "It then needs a decision, and counts in the regulator’s figures."

    def applies(self) -> bool:
        return self.subject.kind == Kind.QUESTION and not self.subject.player.erased_at

    def perform(self, answers: dict[str, Any]) -> str:
        conversations.treat_as_complaint(actor=self.actor, conversation=self.subject, **answers)
        return f"It is now a complaint, due on {cells.when(self.subject.due_at)}."


class Assign(_Work):
    title = "Assign"

    class Form(forms.Form):
        assignee = forms.ModelChoiceField(
            holders(Right.ANSWER_PLAYERS), label="To", required=False, empty_label="Nobody"
        )

    def applies(self) -> bool:
        return bool(self.subject.due_at)

    def initial(self) -> dict[str, Any]:
        return {"assignee": self.subject.assignee or self.actor}

    def facts(self) -> Facts:
        return {"assigned_to": self.subject.assignee}

    def perform(self, answers: dict[str, Any]) -> str:
        conversations.assign(actor=self.actor, conversation=self.subject, **answers)
        return f"{self.subject} is assigned to {answers['assignee'] or 'nobody'}."


def conversation_page(request: StaffRequest, talk: Conversation) -> HttpResponse:
    player = talk.player
    audit_log.record(actor=request.user, action="conversation_viewed", player=player, target=talk)
    return show(
        request,
        "conversations/conversation",
        f"{talk}: {player}",
        talk=talk,
        standing=_standing(talk),
        thread=talk.messages.select_related("staff"),
        choice=TemplateChoice(request, player),
    )


def _standing(talk: Any) -> str:
    badges = []
    if talk.due_at and talk.due_at < timezone.now():
        badges.append(cells.badge("overdue"))
    if talk.outcome:
        badges.append(cells.badge(talk.outcome, talk.get_outcome_display()))
    if talk.last_staff:
        badges.append(cells.badge("read" if talk.last_read_at else "not_read_yet"))
    elif talk.due_at:
        badges.append(cells.badge("waiting", "To answer"))
    return cells.joined(badges)


class Conversations(DeskList[Conversation]):
    right = Right.READ_MESSAGES
    title = "Messages"
    explanation = (
        "What is due first comes first. A question leaves the queue when it is answered, and a "
        "complaint when it is decided. To write first, open the player’s file."
    )
    nothing = "No such message is waiting."
    pages = {"change": conversation_page}
    row_actions = {
        "answer": Answer,
        "decide": Decide,
        "leave": LeaveUnanswered,
        "complaint": TreatAsComplaint,
        "assign": Assign,
    }
    list_display = [
        column("Player", "player"),
        column("Kind", "kind", lambda code: str(Kind(code).label)),
        column("Last message", "last_text", cells.excerpt),
        column("Due", "due_at", cells.when, sorts=True),
        "standing",
        column("Assigned to", "assignee"),
    ]
    list_filter = [
        choice_filter(
            "status",
            "status",
            {
                "waiting": ("Waiting for us", Q(due_at__isnull=False)),
                "unread": ("Not read yet", Q(last_staff__isnull=False, last_read_at=None)),
                "done": ("Answered or decided", Q(due_at=None)),
            },
            default="waiting",
        ),
        field_filter("kind", "kind", Kind.choices),
        choice_filter(
            "assigned",
            "assignee",
            {
                "me": ("Me", lambda request: Q(assignee=request.user)),
                "nobody": ("Nobody", Q(assignee=None)),
            },
        ),
    ]
    list_select_related = ["player", "assignee"]
    ordering = [F("due_at").asc(nulls_last=True), "-last_message_at"]
    search_help_text = "A reference, words of a message, or a player’s name or e-mail address."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Conversation]:
        last = Message.objects.filter(conversation=OuterRef("pk")).order_by("-at", "-pk")[:1]
        fields = ("text", "staff", "read_at")
        facts = {f"last_{field}": Subquery(last.values(field)) for field in fields}
        return super().get_queryset(request).annotate(**facts)

    def matching(self, term: str) -> Q:
        found = Q(pk__in=Message.objects.filter(text__icontains=term).values("conversation"))
        try:
            return found | Q(pk__range=(UUID(term + "0" * 24), UUID(term + "f" * 24)))
        except ValueError:
            return found

    @admin.display(description="Standing")
    def standing(self, talk: Conversation) -> str:
        return _standing(talk)
