import uuid
from datetime import date
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy

from casino.accounts.names import searchable


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(email=(username or "").lower())

    def create_superuser(self, email: str, password: str | None = None) -> "Player":
        owner = self.model(email=email, is_staff=True, is_superuser=True)
        owner.set_password(password)
        owner.save()
        return owner


class Player(AbstractBaseUser, PermissionsMixin):
    """An account. Those with `is_staff` run the site, and cannot play."""

    public_id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    email = models.EmailField(gettext_lazy("e-mail address"), unique=True)
    first_name = models.CharField(gettext_lazy("first name"), max_length=100, blank=True)
    last_name = models.CharField(gettext_lazy("last name"), max_length=100, blank=True)
    searchable_name = models.TextField(default="", db_default="", editable=False)
    """Both names, folded on saving, since neither database can fold them in a search."""
    date_of_birth = models.DateField(null=True, blank=True, db_index=True)
    language = models.CharField(max_length=15, blank=True, editable=False)
    """Empty until it is known. See `casino.languages.choice`."""
    is_staff = models.BooleanField(default=False, editable=False)
    is_active = models.BooleanField(default=True)
    date_joined = models.DateTimeField(default=timezone.now, editable=False)
    closed_at = models.DateTimeField(null=True, editable=False)
    erased_at = models.DateTimeField(null=True, editable=False)
    """When the personal details were erased. Those that the row has since are made up."""
    clock = models.BigIntegerField(default=0, editable=False)
    """The time of the last locked operation, in microseconds since 1970. See `casino.lock`."""
    has_news = models.BooleanField(default=False, db_default=False, editable=False)
    """Set by the lock, and cleared by the sweep that looks at what players have done."""
    has_slip = models.BooleanField(default=False, db_default=False, editable=False)
    """A slip waits at a shared table. The lock plays it first, once its spin has closed."""
    terms_due = models.BooleanField(default=False, db_default=False, editable=False)
    """There are terms in force that the player has not accepted. See `casino.terms`."""

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="player_has_birth_date",
                condition=models.Q(is_staff=True) | models.Q(date_of_birth__isnull=False),
                violation_error_message="A player needs a date of birth.",
            ),
            models.UniqueConstraint(Lower("email"), name="player_email_in_any_case"),
        ]
        # An index on the clock would be rewritten by every spin. This one changes once a sweep.
        indexes = [
            models.Index(fields=["id"], condition=models.Q(has_news=True), name="player_with_news"),
            models.Index(fields=["date_joined"], name="player_by_joining"),
        ]

    def __str__(self) -> str:
        return self.get_full_name() or self.email

    def save(self, **options: Any) -> None:
        self.email = self.email.lower()
        if not self._state.adding and options.get("update_fields") is None:
            # A copy loaded before the lock was taken must not turn the clock back.
            kept = ("id", "clock", "has_news", "has_slip", "terms_due")
            options["update_fields"] = [
                field.name for field in self._meta.fields if field.name not in kept
            ]
        self.searchable_name = searchable(self.first_name, self.last_name)
        if {"first_name", "last_name"}.intersection(options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "searchable_name"}
        super().save(**options)

    def get_full_name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    def get_short_name(self) -> str:
        return self.first_name


def age(born: date, *, on: date) -> int:
    """Full years. Someone born on 29 February comes of age on 1 March."""
    return on.year - born.year - ((on.month, on.day) < (born.month, born.day))
