import threading

from django.contrib.auth.hashers import Argon2PasswordHasher

_one_at_a_time = threading.Lock()


class Argon2(Argon2PasswordHasher):
    """Argon2id in a bounded amount of memory, however many people sign in at once.

    Django's own takes 100 MiB for each thread. glibc would keep a block below 32 MiB for good, once
    for each thread; it always gives back one of this size.
    """

    memory_cost = 36 * 1024
    time_cost = 3
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        with _one_at_a_time:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _one_at_a_time:
            return super().verify(password, encoded)
