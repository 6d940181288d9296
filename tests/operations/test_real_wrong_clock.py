"""A real `serve`, with its jobs, on a machine whose clock jumps a year ahead and is corrected."""

import pytest
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from backoffice.audit import run_audit
from casino.lock import players_ahead
from casino.models import Site
from tests.support.clients import HttpApi
from tests.support.machine_clock import MachineClock
from tests.support.processes import wait_for
from tests.support.protection import make_check_due_in
from tests.support.server import Server
from tests.support.sites import sign_up_form, submit, visitor

pytestmark = [] if settings.ON_POSTGRES else pytest.mark.soak  # only PostgreSQL has the guard

RED = {"red": 100}


def assert_writes_nothing(server):
    wait_for(lambda: not server.is_healthy())
    with visitor(server.url) as http:
        assert "This machine's clock says" in http.get("/healthz").json()["message"]
        assert submit(http, "/accounts/signup/", sign_up_form("ann")).status_code == 503
    wait_for(lambda: "failed the sweep remind: This machine's clock says" in server.output)
    assert Site.objects.get().last_sweep_at <= timezone.now()
    assert not players_ahead().exists()


def test_play_and_the_sweeps_resume_without_a_restart(transactional_db, funded, tmp_path):
    clock = MachineClock(tmp_path)
    with Server(**clock.environment) as server:
        assert HttpApi(server, funded).spin(RED).status_code == 201
        wait_for(lambda: Site.objects.get().last_sweep_at)
        processes = server.children()

        clock.put_ahead(days=365)
        if settings.ON_POSTGRES:
            assert_writes_nothing(server)
        else:
            wait_for(funded.play_sessions.filter(is_wrapped_up=True).exists)
        clock.correct()
        corrected_at = timezone.now()

        wait_for(lambda: corrected_at < Site.objects.get().last_sweep_at <= timezone.now())
        with visitor(server.url) as http:
            wait_for(lambda: http.get("/healthz").json().get("last_sweep_age") in range(3600))
        call_command("reset-clocks")
        assert HttpApi(server, funded).spin(RED).status_code == 201
        make_check_due_in(funded, 0)
        wait_for(funded.notices.filter(kind="reality_check").exists)
        assert server.children() == processes
    assert run_audit().faults == []
