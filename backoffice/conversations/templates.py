"""The texts with which staff can begin a message: those that come with the site, and their own."""

from django.db import IntegrityError, transaction
from django.forms.models import model_to_dict
from django.utils import translation
from django.utils.translation import gettext_noop

from backoffice.models import MessageTemplate, Right
from backoffice.roles import require
from casino import audit_log
from casino.languages.choice import in_language_of, language_of
from casino.models import Player
from casino.refusals import Invalid
from responsible_gaming.conversations import checked_text

FIRST_NAME = "{first_name}"
ABOUT_LIMITS = "Your limits"

BUILT_IN = {
    "Checking in": gettext_noop(
        "Hello {first_name},\n\nWe have noticed a change in how you play, and would like to hear "
        "how you are. You can set a limit or take a break at any time, under Limits. Reply here if "
        "you would like to talk."
    ),
    ABOUT_LIMITS: gettext_noop(
        "Hello {first_name},\n\nWe have looked at your limits. Do they still match what you can "
        "afford to lose? A lower limit applies at once. Reply here if you would like help to "
        "choose one."
    ),
    "Identity check": gettext_noop(
        "Hello {first_name},\n\nWe need to check your identity and age. Reply with a time that "
        "suits you, and we will arrange to see your identity document. Do not write its number "
        "here."
    ),
}


def offered_for(player: Player) -> dict[str, MessageTemplate]:
    """By name, in their language. A built-in one is unsaved, and gives way to its namesake."""
    language = language_of(player)
    with in_language_of(player):
        built_in = [
            MessageTemplate(name=name, language=language, text=translation.gettext(text))
            for name, text in BUILT_IN.items()
        ]
    own = MessageTemplate.objects.filter(language__in=("", language)).order_by("language", "name")
    return {each.name: each for each in (*built_in, *own)}


def filled_in(template: MessageTemplate, player: Player) -> str:
    return template.text.replace(FIRST_NAME, player.first_name)


def save(*, actor: Player, template: MessageTemplate, name: str, language: str, text: str) -> None:
    require(actor, Right.PROTECT_PLAYERS)
    before = _values(template) if template.pk else None
    template.name, template.language, template.text = name, language, checked_text(text)
    try:
        with transaction.atomic():
            template.save()
            audit_log.record(
                actor=actor,
                action="template_changed" if before else "template_added",
                target=template,
                before=before,
                after=_values(template),
            )
    except IntegrityError:
        raise Invalid("A template in this language has that name.", field="name") from None


def remove(*, actor: Player, template: MessageTemplate) -> None:
    require(actor, Right.PROTECT_PLAYERS)
    with transaction.atomic():
        before = _values(template)
        audit_log.record(actor=actor, action="template_removed", target=template, before=before)
        template.delete()


def _values(template: MessageTemplate) -> dict[str, object]:
    return model_to_dict(template, exclude=["id"])
