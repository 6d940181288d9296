"""The site's keys. All derive from one secret in the key file, outside the database."""

import base64
import hmac
import json
import os
import secrets
import tempfile
from functools import cache

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.conf import settings

from casino.environment import WrongSetting

_NONCE_SIZE = 12


@cache
def key(purpose: str) -> bytes:
    """32 bytes for one purpose, which reveal nothing about the key of any other."""
    return hmac.digest(_secret(), purpose.encode(), "sha256")


def django_secret() -> str:
    return key("django").hex()


def fingerprint() -> str:
    """What the database keeps in order to recognise its keys."""
    return key("fingerprint").hex()


def encrypt(text: str, *, purpose: str) -> str:
    nonce = secrets.token_bytes(_NONCE_SIZE)
    sealed = AESGCM(key(purpose)).encrypt(nonce, text.encode(), None)
    return base64.b64encode(nonce + sealed).decode()


def decrypt(token: str, *, purpose: str) -> str:
    raw = base64.b64decode(token)
    return AESGCM(key(purpose)).decrypt(raw[:_NONCE_SIZE], raw[_NONCE_SIZE:], None).decode()


def create() -> None:
    """Write a new key file, whole or not at all, unless there is one."""
    if settings.KEY_FILE.exists():
        return
    try:
        with tempfile.NamedTemporaryFile("w", dir=settings.KEY_FILE.parent) as draft:  # mode 600
            json.dump({"version": 1, "secret": secrets.token_hex(32)}, draft)
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, settings.KEY_FILE)
    except FileExistsError:
        pass  # another machine that shares the file was first
    except OSError as error:
        raise _wrong(f"cannot be written: {error.strerror}") from None


def secret_in(key_file: bytes) -> bytes | None:
    try:
        secret = bytes.fromhex(json.loads(key_file)["secret"])
    except (ValueError, KeyError, TypeError):
        return None
    return secret if len(secret) == 32 else None


def _secret() -> bytes:
    try:
        secret = secret_in(settings.KEY_FILE.read_bytes())
    except FileNotFoundError:
        raise _wrong("is missing. Put back the key file that was made with the database") from None
    except OSError as error:
        raise _wrong(f"cannot be read: {error.strerror}") from None
    if not secret:
        raise _wrong("is not a Fairwheel key file")
    return secret


def _wrong(what: str) -> WrongSetting:
    return WrongSetting(f"FAIRWHEEL_KEY_FILE: {settings.KEY_FILE} {what}.")
