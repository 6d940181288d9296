"""The owner's set-up list. Nothing in it is ticked by hand: each item is read from the facts."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from backoffice.backup.last_taken import last_backup
from backoffice.desk import cells
from backoffice.desk.background import SWEEPS_LATE, Background
from backoffice.desk.brand.manual import manual_url
from backoffice.desk.pages import StaffRequest, list_url
from backoffice.models import Right, StaffMember
from backoffice.roles import require
from casino import brand
from casino.lock import is_recent
from casino.mail import trial
from responsible_gaming.models import HelpLink
from wallet.models import HoldRules, SiteAccount

BACKUP_IS_RECENT = timedelta(days=7)


@dataclass(frozen=True)
class Step:
    title: str
    is_done: bool
    url: str
    hint: str
    """What is missing. It is shown until the step is done."""
    offers_test: bool = False


@dataclass(frozen=True)
class SetUpList:
    steps: list[Step]

    @property
    def done(self) -> int:
        return sum(step.is_done for step in self.steps)


def set_up_list(work: Background, staffed: dict[str, bool]) -> SetUpList:
    """`staffed` says of each role that decides in pairs whether it has two people."""
    return SetUpList([*_for_players(), *_for_staff(staffed), *_of_the_machine(work)])


@require_POST
def send_test(request: StaffRequest) -> HttpResponse:
    require(request.user, Right.CHANGE_SETUP)
    address, server = request.user.email, trial.mail_server()
    if not server:
        messages.error(
            request,
            "No test was sent: the site has no mail server, and only writes its e-mail to "
            f"{settings.EMAIL_FILE_PATH}. Set EMAIL_URL, and start it again.",
        )
    elif (sent := trial.send_trial(address)).is_accepted:
        news = (
            f"{server} took a test for {address}, and answered “{sent.words}”. See that it comes."
        )
        messages.success(request, news)
    else:
        messages.error(request, f"{server} did not take a test for {address}: “{sent.words}”")
    return redirect("admin:index")


def _for_players() -> Iterator[Step]:
    profile = brand.profile()
    yield Step(
        "Name the site", bool(profile.name), reverse("admin:site"), "With its logo and colours."
    )
    yield Step(
        "Publish the terms",
        bool(profile.terms_version),
        reverse("admin:terms"),
        "Players accept them as they sign up.",
    )
    yield Step(
        "Publish a privacy notice",
        bool(profile.privacy_version),
        reverse("admin:privacy"),
        "Its outline says what the site stores.",
    )
    yield Step(
        "Offer help links",
        HelpLink.objects.exists(),
        list_url(HelpLink),
        "The help page sends players nowhere.",
    )


def _for_staff(staffed: dict[str, bool]) -> Iterator[Step]:
    for role, has_two in staffed.items():
        yield Step(
            f"Add a second person in {role}",
            has_two,
            list_url(StaffMember),
            "Approvals take two. You count as one.",
        )
    if settings.CASHIER == "bank":
        yield Step(
            "Give the site’s bank account",
            SiteAccount.objects.exists(),
            reverse("admin:site_account"),
            "Deposits go to it, and batches are paid from it.",
        )
        yield Step(
            "Turn on payout holds",
            HoldRules.objects.filter(holds_payouts=True).exists(),
            reverse("admin:hold_rules"),
            "No withdrawal is held for a look unless staff hold it by hand.",
        )


def _of_the_machine(work: Background) -> Iterator[Step]:
    server = trial.mail_server()
    yield Step(
        "Deliver e-mail",
        trial.is_proven(),
        manual_url("e-mail"),
        f"{server} has taken none yet." if server else "It is only written to files.",
        offers_test=True,
    )
    yield Step(
        "Serve over HTTPS",
        settings.HTTPS,
        manual_url("tls"),
        f"The address is {settings.SITE_URL}.",
    )
    taken_at = last_backup()
    yield Step(
        "Take a backup",
        is_recent(taken_at, within=BACKUP_IS_RECENT),
        manual_url("backups"),
        f"The last was on {cells.when(taken_at)}." if taken_at else "None has been taken.",
    )
    silence = work.last_sweep_age
    yield Step(
        "Run the background jobs",
        silence is not None and silence <= SWEEPS_LATE.total_seconds(),
        manual_url("install"),
        "They send e-mail and raise markers.",
    )
