"""The list of work that has a due date."""

from datetime import timedelta

import pytest
from django.utils import timezone

from backoffice.due import due_for
from casino.lock import locked
from responsible_gaming import cases
from tests.support.oversight import record_check, review
from tests.support.pages import client_for, text_of
from tests.support.players import make_player, make_staff

pytestmark = pytest.mark.usefixtures("clock", "db")


def mark(player, kind):
    with locked(player) as now:
        return cases.raise_markers(player, {kind: "Figures."}, now)


def listed(member, **options):
    due = due_for(member, timezone.now(), **options)
    return [(item.kind, item.player.first_name, item.is_overdue) for item in due.items]


def test_what_is_overdue_comes_first_and_mine_is_what_i_was_given_or_reviewed(clock):
    officer, today = make_staff("Compliance"), timezone.localdate()
    mark(make_player(first_name="Mild"), "long_play")
    grave = mark(make_player(first_name="Grave"), "chasing")
    cases.assign(actor=officer, case=grave, assignee=officer)
    for name, days in (("Soon", 2), ("Far", 60)):
        next_on = today + timedelta(days=days)
        review(make_player(first_name=name), "loss", "day", actor=officer, next_on=next_on)
    record_check(make_player(first_name="Seen"), valid_until=today + timedelta(days=20))
    clock.wait(days=2)

    assert listed(officer) == [
        ("Case", "Grave", True),
        ("Review", "Soon", False),
        ("Case", "Mild", False),
        ("Check", "Seen", False),
    ]
    assert [name for _, name, _ in listed(officer, mine=True)] == ["Grave", "Soon"]
    assert listed(make_staff("Compliance"), mine=True) == []
    assert due_for(make_staff("Operator"), timezone.now()) is None
    clock.wait(days=6)
    head = due_for(officer, timezone.now(), first=1)
    assert (len(head.items), head.count, head.overdue) == (1, 4, 3)
    front, mine = (text_of(client_for(officer).get(f"/admin/{each}")) for each in ("", "?mine"))
    assert front.index("3 overdue") < front.index("Case: Grave") < front.index("Case: Mild")
    assert "Case: Grave" in mine
    assert "Case: Mild" not in mine


@pytest.mark.parametrize(("grave_after", "due_after"), [(72, 96), (160, 168)])
def test_a_case_that_turns_grave_has_a_day_from_then_and_never_longer(
    clock, grave_after, due_after
):
    player = make_player()
    case = mark(player, "long_play")
    clock.wait(hours=grave_after)
    mark(player, "chasing")

    [item] = due_for(make_staff("Compliance"), timezone.now()).items

    assert round((item.due_at - case.opened_at) / timedelta(hours=1)) == due_after
