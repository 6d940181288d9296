"""Signing in by the form, with Django's test client."""

from django.test import Client

from tests.support.players import PASSWORD


def sign_in(client, email, password=PASSWORD):
    return client.post("/accounts/login/", {"login": email, "password": password})


def is_signed_in(client):
    return client.get("/api/v1/wallet/").status_code == 200


def signs_in(email, password=PASSWORD):
    client = Client()
    sign_in(client, email, password)
    return is_signed_in(client)
