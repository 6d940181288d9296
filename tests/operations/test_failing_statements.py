"""The database fails at each statement of a request in turn. The answer is done, or `busy`."""

import itertools

import pytest
from django.db import connection

from tests.support.clients import Api
from tests.support.players import dollars, make_player
from tests.support.sites import sign_up_form

pytestmark = pytest.mark.slow

IN_CI = {"time-out": lambda api: api.post("breaks/", {"kind": "time_out", "hours": 24})}
IN_SOAK = {
    "exclusion": lambda api: api.post("breaks/", {"kind": "self_exclusion", "months": 6}),
    "spin": lambda api: api.spin({"red": 100}),
    "deposit": lambda api: api.post("wallet/deposits/", {"amount": 500}),
    "withdrawal": lambda api: api.post("wallet/withdrawals/", {"amount": 500}),
    "limit": lambda api: api.put("limits/loss/day/", {"amount": 500}),
    "sign-up": lambda api: api.client.post("/accounts/signup/", sign_up_form(next(NAMES))),
}
NAMES = map("new{}".format, itertools.count())


def failing(at, operator, statements):
    """PostgreSQL hangs up, and SQLite is interrupted."""

    def run(execute, sql, *more):
        statements.append(sql)
        own = connection.connection
        if len(statements) != at:
            return execute(sql, *more)
        if connection.vendor == "postgresql":
            operator.cursor().execute(
                "SELECT pg_terminate_backend(%s, 5000)", [own.info.backend_pid]
            )
            return execute(sql, *more)
        own.set_progress_handler(lambda: True, 1)
        try:
            return execute(sql, *more)
        finally:
            own.set_progress_handler(None, 1)

    return connection.execute_wrapper(run)


@pytest.fixture
def operator(transactional_db):
    other = connection.copy()
    yield other
    other.close()


@pytest.mark.parametrize(
    "name", [*IN_CI, *(pytest.param(name, marks=pytest.mark.soak) for name in IN_SOAK)]
)
def test_no_statement_turns_the_databases_failure_into_a_fault(operator, name):
    statuses = []
    for at in itertools.count(1):
        player = None if name == "sign-up" else make_player(funds=dollars(10))
        api, statements = Api(player), []
        api.client.raise_request_exception = False
        with failing(at, operator, statements):
            statuses.append((IN_CI | IN_SOAK)[name](api).status_code)
        connection.close()
        if len(statements) < at:
            break

    assert statuses[0] == 503
    assert statuses[-1] < 400
    assert set(statuses) == {503, statuses[-1]}
