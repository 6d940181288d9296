import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse

from backoffice.audit import run_audit
from casino.models import AuditEvent
from roulette.models import Table
from roulette.tables import find_table
from tests.support.clients import refusal
from tests.support.pages import client_for, text_of
from tests.support.players import dollars, make_staff, rig, spin

pytestmark = pytest.mark.django_db

LIST, ADD = "/admin/roulette/table/", "/admin/roulette/table/add/"
TYPED = {
    "name": "Salon privé",
    "slug": "grand",
    "zero_rule": "la_partage",
    "status": "open",
    "chips": "$25.50\r\n1,000\r\n5",
    "default_chip": "25,50",
    "min_stake": "5",
    "max_inside": "1 000",
    "max_dozen": " 2,000.00 ",
    "max_even_money": "3.000,50",
    "max_24": "",
    "max_total": "$10,000",
    "max_spots": "50",
    "allows_conflicts": "on",
    "reason": "For the new season",
}


def staff_who_may(*verbs):
    member = make_staff()
    codenames = [f"{verb}_table" for verb in verbs]
    member.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    return member


def page_of(slug, view="change"):
    return reverse(f"admin:roulette_table_{view}", args=[find_table(slug).pk])


def events():
    return list(AuditEvent.objects.filter(action__startswith="table_").order_by("id"))


def act(client, action, slug):
    return client.post(LIST, {"action": action, "_selected_action": find_table(slug).pk})


@pytest.fixture
def operator():
    return staff_who_may("view", "add", "change")


@pytest.fixture
def desk(operator):
    return client_for(operator)


def test_an_added_table_reads_typed_amounts_and_can_be_played(desk, operator, funded):
    assert desk.post(ADD, TYPED).status_code == 302

    table, (event,) = find_table("grand"), events()
    assert (table.chips, table.default_chip) == ([5_00, 25_50, 1000_00], 25_50)
    assert (table.max_inside, table.max_dozen, table.max_even_money) == (1000_00, 2000_00, 3000_50)
    assert (table.min_stake, table.max_24, table.max_total) == (5_00, None, 10000_00)
    assert (event.actor, event.action, event.reason) == (operator, "table_added", TYPED["reason"])
    assert (event.before, event.after["slug"]) == (None, "grand")
    assert spin(funded, {17: dollars(1000)}, "grand").zero_rule == "la_partage"


@pytest.mark.parametrize(
    ("field", "typed", "reason"),
    [
        ("max_dozen", "4.99", "below the least"),
        ("max_total", "1", "below the least"),
        ("min_stake", "0", "at least one cent"),
        ("min_stake", "-5", "or more"),
        ("max_inside", "1.000", "two things"),
        ("max_inside", "9" * 30, "or less"),
        ("max_even_money", "500.01", "even number of cents"),
        ("max_spots", "0", "between 1 and 161"),
        ("default_chip", "10", "one of the table's chips"),
        ("chips", "", "required"),
        ("chips", "5\n5\n25.50", "each chip once"),
        ("chips", "1\n25.50", "below the least"),
        ("chips", "25.50\n5000", "too large"),
        ("chips", "25.50\nfive", "Chip “five”"),
        ("chips", "25.50\n5\0", "in figures"),
        ("slug", "french", "already exists"),
        ("zero_rule", "double_zero", "valid choice"),
    ],
)
def test_nonsense_is_refused_with_its_reason_and_stays_typed(desk, field, typed, reason):
    form = desk.post(ADD, TYPED | {field: typed}).context["adminform"].form

    assert reason in " ".join(form.errors[field])
    assert form[field].value() == typed
    assert (Table.objects.count(), events()) == (5, [])


def test_a_form_sent_back_as_it_came_changes_nothing(desk):
    for slug in ("low-stakes", "french"):
        form = desk.get(page_of(slug)).context["adminform"].form
        shown = {field.name: field.value() for field in form if field.value()}

        assert desk.post(page_of(slug), shown).status_code == 302
    assert events() == []


def test_an_edit_is_recorded_and_cannot_change_the_slug_or_zero_rule(desk):
    desk.post(page_of("french"), TYPED)

    (event,) = events()
    assert (event.action, event.target) == ("table_changed", "french")
    assert (event.before["max_inside"], event.after["max_inside"]) == (100_00, 1000_00)
    assert (find_table("french").name, find_table("french").zero_rule) == (
        TYPED["name"],
        "en_prison",
    )


def test_old_rounds_pass_the_audit_after_the_limits_change(desk, api, funded):
    rig(funded, 0, 1)
    spin(funded, {17: dollars(100), "red": dollars(1), "black": 1_01, "dozens-1-2": 2_00}, "french")
    tighter = {"chips": "5", "default_chip": "5", "max_inside": "10", "allows_conflicts": ""}

    assert desk.post(page_of("french"), TYPED | tighter).status_code == 302

    assert refusal(api.spin({17: dollars(100)}, "french")) == (422, "above_spot_maximum")
    assert spin(funded, {}, "french").returned == dollars(1)
    assert run_audit().faults == []


def test_a_table_is_paused_opened_and_retired(desk, api):
    for action, status in [("pause", 422), ("pause", 422), ("open", 201), ("retire", 422)]:
        act(desk, action, "european")

        assert api.spin({"red": dollars(1)}).status_code == status
    assert [(event.before["status"], event.after["status"]) for event in events()] == [
        ("open", "paused"),
        ("paused", "open"),
        ("open", "retired"),
    ]


def test_not_even_a_superuser_deletes_a_table():
    owner = client_for(make_staff(is_superuser=True))

    assert owner.post(page_of("european", "delete"), {"post": "yes"}).status_code == 403
    owner.post(
        LIST,
        {"action": "delete_selected", "_selected_action": find_table("french").pk, "post": "yes"},
    )
    assert Table.objects.count() == 5


def test_a_reader_sees_money_and_changes_nothing():
    reader = client_for(staff_who_may("view"))

    page = text_of(reader.get(page_of("low-stakes")))
    act(reader, "pause", "european")

    assert "Chips: $0.10 · $0.50 · $1 · $5 · $25 · $50" in page
    assert "Most on a 24-number bet: Not offered" in page
    assert "low-stakes Open None $0.10 $1,000" in text_of(reader.get(LIST))
    assert reader.post(page_of("european"), TYPED).status_code == 403
    assert events() == []


@pytest.mark.parametrize("query", ["q=%00", "status__exact=%00", "max_total=x", "o=99", "p=x"])
def test_a_broken_link_to_the_list_is_no_fault(desk, query):
    assert desk.get(f"{LIST}?{query}", follow=True).status_code in (200, 400)
