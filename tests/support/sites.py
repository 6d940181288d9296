"""Sites of their own, seen only from outside: by commands, by HTTP, and in the database."""

import re
import sqlite3
from contextlib import closing

import httpx
import psycopg

from tests.support.processes import fairwheel

PASSWORD = "a long way round the wheel"


def visitor(url, **options):
    return httpx.Client(base_url=url, timeout=60, trust_env=False, verify=False, **options)


def submit(http, path, fields, **options):
    """Send a page's form as a browser would."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', http.get(path, **options).text)
    return http.post(path, data={"csrfmiddlewaretoken": token[1], **fields}, **options)


def sign_up_form(name, born="1985-06-15"):
    return {
        "email": f"{name}@example.com",
        "password1": PASSWORD,
        "password2": PASSWORD,
        "first_name": "Pat",
        "last_name": name,
        "date_of_birth": born,
    }


def sign_up(http, name, born="1985-06-15"):
    """Leaves the client signed in, and ready to call the API."""
    return _signed_in(http, submit(http, "/accounts/signup/", sign_up_form(name, born)))


def sign_in(http, email):
    return _signed_in(
        http, submit(http, "/accounts/login/", {"login": email, "password": PASSWORD})
    )


def _signed_in(http, answer):
    assert answer.status_code == 302, answer.text
    http.headers["X-CSRFToken"] = http.cookies["csrftoken"]
    return http


def query(site, sql):
    """Run a statement in the database that these settings name, and commit it."""
    if url := site.get("DATABASE_URL"):
        connection = psycopg.connect(url, autocommit=True)
    else:
        path = f"{site['FAIRWHEEL_DATA_DIR']}/db.sqlite3"
        connection = sqlite3.connect(path, timeout=60, isolation_level=None)
    with closing(connection):
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else []


def succeed(*arguments, **settings):
    """What the command printed."""
    done = fairwheel(*arguments, **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def complaint(*arguments, **settings):
    """The one line with which the command fails."""
    done = fairwheel(*arguments, **settings)
    lines = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, len(lines)) == (1, 1), lines
    return lines[0]
