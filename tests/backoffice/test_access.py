"""Every address of the admin, as each role, as a player and signed out."""

from copy import deepcopy

import pytest
from django.contrib import admin
from django.db import transaction

from casino.models import AuditEvent
from roulette.models import Table
from tests.support.desk import address, on_its_site, routes
from tests.support.pages import client_for
from tests.support.players import make_player, make_staff

ROLES = {"S": "Support", "C": "Compliance", "F": "Finance", "O": "Operator", "A": "Auditor"}
EVERYONE, NOBODY = "SCFOA-", "!"  # "-" is staff without a role; an owner may all but NOBODY's

# Who may open a page, which accepts nothing.
PAGES = {
    "due": EVERYONE,
    "find": "SCFA",
    "casino_player_changelist": "SCFA",
    "casino_player_change": "SCFA",  # Finance is led on to the statement
    "casino_player_statement": "SCFA",
    "fairness_round_changelist": "SCFA",
    "fairness_round_change": "SCFA",
    "fairness_sharedspin_changelist": "SCFA",
    "fairness_sharedspin_change": "SCFA",
    "fairness_seedchain_changelist": "OA",
    "fairness_seedchain_change": "OA",
    "responsible_gaming_conversation_changelist": "SCA",
    "responsible_gaming_conversation_change": "SCA",
    "backoffice_messagetemplate_changelist": "CA",
    "backoffice_contact_changelist": "CA",
    "backoffice_contact_change": "CA",
    "responsible_gaming_case_changelist": "CA",
    "responsible_gaming_case_change": "CA",
    "responsible_gaming_limitchange_changelist": "CA",
    "responsible_gaming_returnrequest_changelist": "CA",
    "responsible_gaming_returnrequest_change": "CA",
    "responsible_gaming_identitymatch_changelist": "CA",
    "responsible_gaming_identitymatch_change": "CA",
    "limits": "CA",
    "limits_csv": "CA",
    "site_caps": "CA",
    "checks": "CA",
    "regulator": "CA",
    "totals_csv": "C",
    "figure": "CA",
    "figure_csv": "C",
    "backoffice_proposal_changelist": "CFA",
    "backoffice_proposal_change": "CFA",
    "wallet_payment_changelist": "FA",
    "wallet_payment_change": "FA",
    "wallet_statementimport_changelist": "FA",
    "wallet_statementimport_change": "FA",
    "wallet_bankline_changelist": "FA",
    "wallet_bankline_change": "FA",
    "wallet_bankreturn_changelist": "FA",
    "wallet_bankreturn_change": "FA",
    "payouts": "FA",
    "wallet_payoutbatch_changelist": "FA",
    "wallet_payoutbatch_change": "FA",
    "wallet_payouthold_changelist": "CA",
    "wallet_payouthold_change": "CA",
    "wallet_transfer_changelist": "FA",
    "reconciliation": "FA",
    "overview": "FOA",
    "overview_csv": "FOA",
    "backoffice_auditrun_changelist": "FA",
    "backoffice_auditrun_change": "FA",
    "casino_auditevent_changelist": "A",
    "casino_auditevent_change": "A",
    "responsible_gaming_thresholds_changelist": "OA",
    "responsible_gaming_helplink_changelist": "OA",
    "responsible_gaming_helplink_change": "OA",
    "roulette_night_changelist": "OA",
    "roulette_night_change": "OA",
    "roulette_night_standings": "OA",
    "roulette_guest_changelist": "OA",
    "manual": "OA",
    "casino_outboundemail_changelist": "OA",
    "backoffice_staffmember_changelist": "OA",
    "backoffice_staffmember_change": "OA",
}
# Who may open an action's form, and send it.
ACTIONS = {
    "casino_player_note": "SC",
    "casino_player_time-out": "SC",
    "casino_player_exclude": "SC",
    "casino_player_contact": "C",
    "responsible_gaming_conversation_answer": "SC",
    "responsible_gaming_conversation_decide": "SC",
    "responsible_gaming_conversation_leave": "SC",
    "responsible_gaming_conversation_complaint": "SC",
    "responsible_gaming_conversation_assign": "SC",
    "backoffice_messagetemplate_add": "C",
    "backoffice_messagetemplate_edit": "C",
    "backoffice_messagetemplate_remove": "C",
    "casino_player_write": "C",
    "casino_player_cap": "C",
    "casino_player_suspend": "C",
    "casino_player_unsuspend": "C",
    "casino_player_correct": "C",
    "casino_player_check": "C",
    "cap_limits": "C",
    "set_site_cap": "C",
    "approve_site_cap": "C",
    "reject_site_cap": "C",
    "casino_player_evidence": "C",
    "casino_player_erase": "C",
    "casino_player_adjust": "F",
    "fairness_round_void": "F",
    "fairness_seedchain_announce": "O",
    "fairness_seedchain_enter": "O",
    "responsible_gaming_case_assign": "C",
    "responsible_gaming_case_close": "C",
    "responsible_gaming_limitchange_decline": "C",
    "responsible_gaming_returnrequest_approve": "C",
    "responsible_gaming_returnrequest_decline": "C",
    "responsible_gaming_identitymatch_confirm": "C",
    "responsible_gaming_identitymatch_clear": "C",
    "backoffice_proposal_approve": "F",  # the fixture's is an adjustment
    "backoffice_proposal_reject": "F",
    "wallet_payment_confirm": "F",
    "wallet_payment_reject": "F",
    "wallet_payment_pay": "F",
    "wallet_statementimport_add": "F",
    "wallet_statementimport_layout": "F",
    "wallet_statementimport_confirm": "F",
    "wallet_statementimport_discard": "F",
    "wallet_bankline_match": "F",
    "wallet_bankline_send-back": "F",
    "wallet_bankline_not-ours": "F",
    "wallet_bankline_close": "F",
    "wallet_bankreturn_pay": "F",
    "wallet_bankreturn_failed": "F",
    "wallet_bankline_pay-again": "F",
    "wallet_payment_failed": "F",
    "wallet_payment_account": "F",
    "site_account": "F",
    "payouts_checked": "F",
    "wallet_payoutbatch_add": "F",
    "wallet_payoutbatch_approve": "F",
    "wallet_payoutbatch_download": "F",
    "wallet_payoutbatch_paid": "F",
    "wallet_payoutbatch_cancel": "F",
    "hold_rules": "C",
    "wallet_payouthold_add": "C",
    "wallet_payouthold_release": "C",
    "responsible_gaming_thresholds_edit": "O",
    "responsible_gaming_helplink_add": "O",
    "responsible_gaming_helplink_edit": "O",
    "responsible_gaming_helplink_remove": "O",
    "backoffice_staffmember_add": "O",
    "backoffice_staffmember_edit": "O",
    "backoffice_staffmember_reset": "O",
    "roulette_night_add": "O",
    "roulette_night_start": "O",
    "roulette_night_pause": "O",
    "roulette_night_end": "O",
    "roulette_guest_remove": "O",
    "roulette_guest_unname": "O",
    "invitation_withdraw": "O",
    "alerts": "SCFOA",
    "roulette_table_add": "O",
    "roulette_table_delete": NOBODY,
}
# The admin's own, and a page that is also a form: who may GET, and who may POST.
BUILT_IN = {
    "index": (EVERYONE, EVERYONE),
    "app_list": (EVERYONE, EVERYONE),
    "jsi18n": (EVERYONE, NOBODY),
    "login": (EVERYONE, EVERYONE),
    "logout": (NOBODY, EVERYONE),
    "password_change": (EVERYONE, EVERYONE),
    "review_limit": ("CA", "C"),
    "site": ("OA", "O"),
    "terms": ("OA", "O"),
    "privacy": ("OA", "O"),
    "invitations": ("OA", "O"),
    "test_mail": (NOBODY, "O"),
    "roulette_table_changelist": ("OA", "OA"),  # for its bulk actions, see below
    "roulette_table_change": ("OA", "O"),
    "roulette_table_history": ("OA", "OA"),
    "<path:object_id>/": (EVERYONE, EVERYONE),  # only a redirect to a table's page
    "(?P<url>.*)$": (NOBODY, NOBODY),
}
TABLE = {
    **{name: (who, NOBODY) for name, who in PAGES.items()},
    **{name: (who, who) for name, who in ACTIONS.items()},
    **BUILT_IN,
}
BULK_ACTIONS = {Table: {"open", "pause", "retire"}}


def answer(client, method, path):
    """Whatever the request changes is undone, a sign-out included."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        response = getattr(client, method)(path)
        transaction.set_rollback(True)
    client.cookies = cookies
    return response


def test_the_table_covers_every_route():
    assert routes().keys() == TABLE.keys()


@pytest.mark.parametrize(
    "who", [*(pytest.param(r, marks=pytest.mark.once) for r in EVERYONE), "owner"]
)
@pytest.mark.slow
def test_staff_reach_what_their_role_allows_and_nothing_else(fill_desk, who):
    records = fill_desk()
    member = make_staff(*[ROLES[who]] if who in ROLES else [], is_superuser=who == "owner")
    client, wrong = client_for(member), []
    for name, rights in TABLE.items():
        for method, allowed in zip(("get", "post"), rights, strict=True):
            with on_its_site(name):
                status = answer(client, method, address(name, records)).status_code
            may = allowed != NOBODY if who == "owner" else who in allowed
            if status not in ((200, 302) if may else (403, 404, 405)):
                wrong.append((method, name, status))

    assert wrong == []


@pytest.mark.once
@pytest.mark.parametrize("signed_in", [True, False], ids=["a player", "signed out"])
@pytest.mark.slow
def test_others_are_sent_to_sign_in_and_a_player_gets_no_further(fill_desk, signed_in):
    records = fill_desk()
    user = make_player() if signed_in else None
    client = client_for(user)
    events, cookies = AuditEvent.objects.count(), client.cookies
    for name in TABLE:
        for method in ("get", "post"):
            client.cookies = deepcopy(cookies)
            response = getattr(client, method)(address(name, records), follow=True)
            end = response.status_code, response.request["PATH_INFO"]
            assert end == ((403, "/admin/login/") if user else (200, "/accounts/login/")), name

    assert AuditEvent.objects.count() == events


@pytest.mark.parametrize("role", ROLES.values())
def test_the_only_bulk_actions_are_the_operators_on_tables(db, rf, role):
    request = rf.get("/admin/")
    request.user = make_staff(role)
    offered = {
        model: set(actions)
        for model, page in admin.site._registry.items()
        if (actions := page.get_actions(request))
    }
    pause = {"action": "pause", "_selected_action": Table.objects.first().pk}
    client_for(request.user).post("/admin/roulette/table/", pause)

    assert offered == (BULK_ACTIONS if role == "Operator" else {})
    assert Table.objects.filter(status="paused").exists() == (role == "Operator")


def test_a_proposal_is_decided_and_read_by_its_own_department(fill_desk):
    path = f"/admin/backoffice/proposal/{fill_desk().clearing.pk}/"
    finance, compliance = client_for(make_staff("Finance")), client_for(make_staff("Compliance"))

    assert answer(finance, "get", path).status_code == 404
    assert answer(finance, "post", f"{path}approve/").status_code == 404
    assert answer(compliance, "post", f"{path}approve/").status_code == 302
