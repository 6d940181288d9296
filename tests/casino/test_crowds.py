"""A web worker's copies of a public answer."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import pytest

from casino.serving import crowds
from casino.serving.crowds import SharedAnswers

pytestmark = pytest.mark.once

PUBLIC = [("Cache-Control", "max-age=0, s-maxage=1")]


@pytest.fixture
def site():
    """Its answers are numbered, and `ask` gives the number of the one that came."""
    site = SimpleNamespace(now=0, status="200 OK", headers=PUBLIC, meanwhile=lambda: None)
    numbers = count(1)

    def application(environ, start_response):
        number = next(numbers)
        site.meanwhile()
        start_response(site.status, site.headers)
        return [b"%d" % number]

    def ask(after=0.001, **environ):
        site.now += after
        environ = {"REQUEST_METHOD": "GET", "PATH_INFO": "/state/", **environ}
        return int(b"".join(shared(environ, lambda status, headers: None)))

    shared, site.ask = SharedAnswers(application, clock=lambda: site.now), ask
    return site


def crowd(site, **environ):
    return [site.ask(**environ) for _ in range(50)][-1]


def test_a_few_watchers_each_get_a_fresh_answer(site):
    assert [site.ask(after=0.1) for _ in range(50)] == [*range(1, 51)]


def test_a_crowd_costs_four_answers_a_second(site):
    first = crowd(site)

    assert [site.ask(after=0.005) for _ in range(2000)][-1] - first in (39, 40)


def test_others_get_the_old_answer_while_a_new_one_is_fetched_but_never_a_second_old(site):
    old, seen = crowd(site), []

    def ask_meanwhile():
        site.meanwhile = lambda: None
        seen.extend(site.ask(after=0.02) for _ in range(40))

    site.meanwhile = ask_meanwhile
    site.ask(after=0.3)

    assert set(seen[:30]) == {old}
    assert old not in seen[35:]


def test_a_crowd_whose_copy_is_too_old_waits_for_one_new_answer(site, monkeypatch):
    monkeypatch.setattr(crowds, "PATIENCE", 60)
    old = crowd(site)
    for _ in range(crowds.CROWD):
        site.ask(after=0.01)
    site.now += 0.79
    site.meanwhile = lambda: time.sleep(0.1)

    with ThreadPoolExecutor(10) as others:
        seen = set(others.map(site.ask, [0] * 10))

    assert seen == {old + 1}


@pytest.mark.parametrize(
    "other",
    [
        {"HTTP_COOKIE": "sessionid=1"},
        {"REQUEST_METHOD": "PUT"},
        {"PATH_INFO": "/other/"},
        {"QUERY_STRING": "a"},
        {"HTTP_HOST": "other"},
    ],
)
def test_another_question_gets_no_copy_and_leaves_none(site, other):
    shared = crowd(site)

    assert site.ask(**other) == shared + 1
    assert site.ask() == shared


@pytest.mark.parametrize(
    "answer",
    [
        {"status": "503 Service Unavailable"},
        {"headers": [("Cache-Control", "no-store")]},
        {"headers": [*PUBLIC, ("Set-Cookie", "a=1")]},
    ],
)
def test_only_a_good_answer_that_is_marked_for_it_is_shared(site, answer):
    vars(site).update(answer)

    assert crowd(site) == 50
