from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from accounts import audit, second_factor
from accounts.models import AuditEntry, User


class Command(BaseCommand):
    help = "Turn off the second factor of someone who has lost their authenticator app."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    @transaction.atomic
    def handle(self, *args: Any, name: str, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(name)
        except User.DoesNotExist:
            raise CommandError(f"No account is called {name!r}.") from None
        second_factor.devices(user).delete()
        reason = "Second factor removed on the command line."
        audit.record(None, AuditEntry.Action.CHANGE_USER, reason, user)
        self.stdout.write(f"{user.name} now logs in with a password alone.")
