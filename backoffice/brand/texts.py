"""Publishing the terms and the privacy notice."""

from collections.abc import Mapping

from django.conf import settings
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone

from backoffice.models import Right
from backoffice.roles import require
from casino import audit_log, brand, terms
from casino.lock import everyone_locked
from casino.models import LegalText, Player
from casino.refusals import Invalid

LONGEST = 50_000
"""Characters in one language, about 8,000 words."""

BLANK = "[to fill in:"
"""How the outlines mark what only the operator knows."""


def publish(*, actor: Player, kind: str, texts: Mapping[str, str]) -> LegalText:
    """Make these the next version. New terms are due from every player."""
    require(actor, Right.CHANGE_SETUP)
    given, is_terms = checked(texts), kind == LegalText.Kind.TERMS
    # No sign-up or acceptance may slip between the new version and its being due.
    with everyone_locked() if is_terms else transaction.atomic():
        profile, last = brand.locked_profile(), terms.latest(kind)
        if last and last.texts == given:
            raise Invalid(f"This is the same as version {last.version}, so nothing was published.")
        text = LegalText.objects.create(
            kind=kind,
            version=last.version + 1 if last else 1,
            texts=given,
            published_at=timezone.now(),
            published_by=actor,
        )
        setattr(profile, f"{kind}_version", text.version)
        profile.save()
        if is_terms:
            Player.objects.filter(is_staff=False, terms_due=False).update(terms_due=True)
        audit_log.record(actor=actor, action=f"{kind}_published", target=text)
    return text


def checked(texts: Mapping[str, str]) -> dict[str, str]:
    """The languages that have a text, each with plain line ends."""
    given = {code: text.replace("\r\n", "\n").strip() for code, text in texts.items()}
    for code, text in given.items():
        if len(text) > LONGEST:
            problem = f"This has {len(text):,} characters, and the most is {LONGEST:,}."
            raise Invalid(problem, field=f"text_{code}")
    if not any(given.values()):
        raise Invalid("Write the text in at least one language.")
    return {code: text for code, text in given.items() if text}


def outline(kind: str) -> str:
    """A first draft in English, which says what this site does and stores as it is set up."""
    facts = {
        "profile": brand.profile(),
        "is_bank": settings.CASHIER == "bank",
        "currency": settings.CURRENCY,
        "retention_years": settings.RETENTION_YEARS,
        "checks_identity": settings.IDENTITY_CHECK_REQUIRED,
    }
    return render_to_string(f"backoffice/brand/outline_{kind}.md", facts).strip()
