"""The quick ways to read a row give what Django's own would."""

from datetime import UTC, datetime

import pytest
from django.apps import apps

from casino.models import AppendOnly, Player
from tests.support.players import spin


@pytest.mark.parametrize("microsecond", [0, 1, 120_000, 999_999])
def test_a_time_comes_back_as_it_was_stored_and_in_utc(player, microsecond):
    stored = datetime(2026, 3, 29, 1, 30, 0, microsecond, UTC)
    Player.objects.update(last_login=stored)

    read = Player.objects.get(pk=player.pk).last_login

    assert (read, read.tzinfo) == (stored, UTC)


def test_an_append_only_record_is_as_its_constructor_would_make_it(funded):
    spin(funded, {"red": 100})
    models = [each for each in apps.get_models() if issubclass(each, AppendOnly)]
    records = [record for model in models for record in model.objects.all()]

    assert len({*map(type, records)}) >= 3
    for record in records:
        rows = type(record).objects.filter(pk=record.pk)
        plain = super(AppendOnly, type(record)).from_db("default", (), rows.values_list().get())
        assert (record._state.adding, record._state.db) == (False, "default")
        assert vars(record) | {"_state": None} == vars(plain) | {"_state": None}
        assert rows.only("pk").get().get_deferred_fields()
