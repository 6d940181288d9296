"""Code inside a batch sees what it would see outside."""

import pytest
from django.db import transaction

from casino.models import Player
from casino.sql import batched, first_row, write

NAME = "SELECT first_name FROM casino_player WHERE id = %s"
NOBODY = "SELECT first_name FROM casino_player WHERE id = -%s"
RENAME = "UPDATE casino_player SET first_name = first_name || %s WHERE id = %s RETURNING id"


@pytest.fixture
def ada(player):
    Player.objects.update(first_name="Ada")
    with transaction.atomic():
        yield player.pk


def test_reads_cost_one_statement_and_one_that_was_left_out_another(ada, django_assert_num_queries):
    with django_assert_num_queries(2), batched((NAME, ada), (NOBODY, ada)):
        assert first_row(NAME, ada) == ("Ada",)
        assert first_row(NOBODY, ada) is None
        assert first_row(NAME, ada + 1) is None


def test_a_read_sees_the_writes_before_it(ada):
    with batched((NAME, ada)):
        write(RENAME, "l", ada)
        write(RENAME, "ine", ada)
        assert first_row(NAME, ada) == ("Adaline",)
        write(RENAME, "!", ada)
        assert Player.objects.get().first_name == "Adaline!"


def test_a_write_by_the_orm_leaves_no_stale_answer(ada):
    with batched((NAME, ada)):
        Player.objects.update(first_name="Grace")
        assert first_row(NAME, ada) == ("Grace",)


def test_a_batch_that_fails_writes_nothing(ada):
    def fail():
        with batched((NAME, ada)):
            write(RENAME, "line", ada)
            raise LookupError

    with pytest.raises(LookupError):
        fail()

    assert first_row(NAME, ada) == ("Ada",)
