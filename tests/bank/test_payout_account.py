"""The player's side: their payout account, the site's, and cancelling a deposit."""

import pytest
from allauth.mfa.totp.internal import auth as totp
from django.test import Client

from backoffice.bank import lines
from backoffice.payouts import accounts
from backoffice.refusals import CannotDo
from casino import outbox
from casino.models import OutboundEmail
from responsible_gaming.closing import close_account
from responsible_gaming.records import own_data
from tests.support.clients import Api, refusal
from tests.support.pages import client_for, text_of
from tests.support.payouts import fund
from tests.support.players import PASSWORD, balance, deposit, make_player, withdraw
from tests.support.protection import exclude, set_limit
from tests.support.statements import PAYER_IBAN, SITE_IBAN, camt, entry_for, imported
from wallet.models import BankLine, PayoutAccount
from wallet.payouts.accounts import account_of

pytestmark = pytest.mark.once

API, PAGE = "wallet/payout-account/", "/wallet/payout-account/"
GIVEN = {"holder": "Zoë Berg", "iban": PAYER_IBAN, "password": PASSWORD}


def mail(subject):
    return [outbox.body_of(e) for e in OutboundEmail.objects.filter(subject__endswith=subject)]


def test_an_account_is_typed_loosely_kept_encrypted_and_announced_once_even_on_a_break(player):
    exclude(player)
    api = Api(player)
    assert set(api.get(API).json().values()) == {None}

    answer = api.put(API, GIVEN | {"iban": " iban: de89 3704\xa00044 0532 0130 00"}).json()

    assert answer == api.put(API, GIVEN).json() == api.get(API).json()
    assert (answer["holder"], answer["iban"]) == ("Zoë Berg", PAYER_IBAN)
    [announced] = mail("Your payout account")
    assert "ends in 3000" in announced
    assert "0532013" not in f"{announced} {PayoutAccount.objects.values()}"
    assert PAYER_IBAN in "".join(dict(own_data(player))["payout-accounts.csv"])


@pytest.mark.slow
def test_what_is_wrong_is_refused_by_its_field_and_a_national_number_is_taken(player):
    api = Api(player)
    national = {"iban": None, "account_number": "0123 4567", "bank_code": "20-00-00"}
    for field, wrong in [
        ("password", {"password": "a guess"}),
        ("iban", {"iban": PAYER_IBAN[:-1] + "1"}),
        ("iban", {"iban": ""}),
        ("iban", {"iban": 5}),
        ("holder", {"holder": "---"}),
        ("holder", {"holder": f"Zoë {PAYER_IBAN}"}),
        ("bank_code", {"bank_code": "12345"}),
        ("bank_code", national | {"bank_code": ""}),
        ("account_number", {"account_number": "12345678"}),
        ("account_number", national | {"account_number": PAYER_IBAN[:-1] + "1"}),
    ]:
        answer = api.put(API, GIVEN | wrong)
        assert (answer.status_code, answer.json()["field"]) == (400, field), wrong
    assert account_of(player) is None

    answer = api.put(API, GIVEN | national).json()

    assert [answer[key] for key in national] == [None, "01234567", "200000"]


def test_a_withdrawal_without_an_account_succeeds_and_asks_for_one(player):
    answer = Api(fund(player, 5000)).post("wallet/withdrawals/", {"amount": 2000})

    assert (answer.status_code, answer.json()["status"]) == (201, "pending")
    assert PAGE in mail("Your payout account")[0]
    assert "Give your payout account" in text_of(client_for(player).get("/wallet/"))


def test_a_closed_accounts_owner_gives_one_with_their_password_and_second_factor(player, clock):
    withdraw(fund(player, 5000), 5000)
    totp.TOTP.activate(player, secret := totp.generate_totp_secret())
    close_account(player=player)
    owner = Client()
    assert owner.post(PAGE, GIVEN).url.startswith("/accounts/login/")

    sign_in = {"login": player.email, "password": PASSWORD}
    assert PAGE in owner.post("/accounts/login/", sign_in, follow=True).text
    owner.post(PAGE, GIVEN)
    assert account_of(player) is None
    counter = next(totp.yield_hotp_counters_from_time())
    code = totp.format_hotp_value(totp.hotp_value(secret, counter))
    saved = owner.post(PAGE, GIVEN | {"code": code}, follow=True)

    assert account_of(player).account == PAYER_IBAN
    assert "••••3000" in text_of(saved)
    assert owner.get("/wallet/").status_code == 302


def test_finance_records_an_account_only_for_a_closed_one(player, finance):
    typed = {"holder": "Pat", "iban": PAYER_IBAN, "reason": "A letter and a passport"}
    with pytest.raises(CannotDo):
        accounts.record_for_closed(actor=finance, player=player, **typed)
    close_account(player=player)

    accounts.record_for_closed(actor=finance, player=player, **typed)

    assert (account_of(player).actor, len(mail("Your payout account"))) == (finance, 1)


def test_cancelling_frees_the_allowance_and_money_that_still_comes_goes_back(player, finance):
    set_limit(player, "deposit", "day", 5000)
    api, announced = Api(player), deposit(player, 5000)
    path = f"wallet/payments/{announced.id}/cancel/"
    assert refusal(api.post("wallet/deposits/", {"amount": 5000})) == (422, "deposit_limit")
    assert Api(make_player()).post(path).status_code == 404

    assert [api.post(path).json()["status"] for _ in range(2)] == ["cancelled"] * 2

    assert api.post("wallet/deposits/", {"amount": 5000}).status_code == 201
    assert imported(camt(entry_for(announced))) == ["review: late"]
    assert lines.send_back(actor=finance, line=BankLine.objects.get()).amount == 5000
    assert balance(player) == 0


def test_neither_a_withdrawal_nor_a_credited_deposit_can_be_cancelled(player):
    withdraw(fund(player, 5000), 2000)

    for payment in player.payments.all():
        answer = Api(player).post(f"wallet/payments/{payment.id}/cancel/")
        assert refusal(answer) == (422, "cannot_cancel")
    assert balance(player) == 3000


def test_the_desks_account_replaces_the_setting_and_only_euros_get_a_code(
    player, finance, settings
):
    settings.BANK_DETAILS = "Old Bank 12345"
    deposit(player, 1000)
    client = client_for(player)
    assert 'data-copy="Old Bank 12345"' in client.get("/wallet/").text

    accounts.set_site_account(actor=finance, holder="Site Ltd", iban=SITE_IBAN, reason="New")

    page = client.get("/wallet/").text
    assert f'data-copy="{SITE_IBAN}"' in page
    assert "Old Bank" not in page
    assert "QR code" not in page


def test_a_play_money_site_has_none_of_it(player, finance, settings):
    settings.CASHIER = "play"
    api, desk = Api(player), client_for(finance)
    deposit(player, 1000)

    assert api.post("wallet/withdrawals/", {"amount": 100}).json().keys() == {
        *("id", "kind", "amount", "status", "reference", "created_at", "balance")
    }
    assert "payout" not in api.client.get("/wallet/").text.lower()
    assert "batch" not in desk.get("/admin/").text.lower()
    answers = [api.get(API), api.put(API, GIVEN), api.client.get(PAGE)]
    answers += map(desk.get, ["/admin/payouts/", "/admin/wallet/payoutbatch/add/"])
    assert {answer.status_code for answer in answers} == {404}
