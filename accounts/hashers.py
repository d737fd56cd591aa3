"""Argon2 with a bound on the memory that a crowd of log-ins can take."""

import threading

from django.contrib.auth.hashers import Argon2PasswordHasher

HASHES_AT_ONCE = 2
_turn = threading.BoundedSemaphore(HASHES_AT_ONCE)


class BoundedArgon2Hasher(Argon2PasswordHasher):
    """Argon2id at OWASP's recommended cost (19 MiB, two passes), two hashes at a time."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        with _turn:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _turn:
            return super().verify(password, encoded)
