"""Deals, bots' seeds and pairings follow from the running test's name, in its servers too.

The name is in the file that NIMMT_TEST_SEED_FILE names. Without that, nothing is changed.
"""

import os
from pathlib import Path
from random import Random

from django.apps import AppConfig

SEED_FILE = "NIMMT_TEST_SEED_FILE"


def seed_with(name):
    draft = Path(f"{os.environ[SEED_FILE]}.draft")
    draft.write_text(f"{os.environ.get('NIMMT_TEST_SEED', '')} {name}", encoding="utf-8")
    draft.replace(os.environ[SEED_FILE])


class Chance:
    """Stands in for a `Random`, or for the module `secrets`. It starts anew with each test."""

    def __init__(self, purpose):
        self._purpose, self._seed = purpose, None

    @property
    def random(self):
        seed = Path(os.environ[SEED_FILE]).read_text(encoding="utf-8")
        if seed != self._seed:
            self._seed, self._random = seed, Random(f"{seed} {self._purpose}")
        return self._random

    def sample(self, population, count):
        return self.random.sample(population, count)

    def randbits(self, count):
        return self.random.getrandbits(count)

    def token_hex(self, count):
        return self.random.randbytes(count).hex()


class Seeding(AppConfig):
    name = __name__

    def ready(self):
        from django.conf import settings

        from games.models import daily
        from games.runtime import thinking
        from games.tables import log
        from games.tournaments import planning, rounds

        if SEED_FILE not in os.environ:
            return
        # A server must not deal again what the test has dealt.
        where = settings.SETTINGS_MODULE
        seeds, pairings = Chance(f"{where} seeds"), Chance(f"{where} pairings")
        self.real_dealer, log.dealer = log.dealer, Chance(f"{where} deals")
        thinking.secrets = Chance(f"{where} bots")
        daily.secrets = seeds
        rounds.new_key = lambda: seeds.token_hex(16)
        planning.Random = lambda: pairings.random
