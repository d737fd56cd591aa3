from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.folding import fold


class Command(changepassword.Command):
    """Django's own command, for a name in any case."""

    def handle(self, *args: Any, **options: Any) -> Any:
        return super().handle(*args, **options | {"username": fold(options["username"] or "")})
