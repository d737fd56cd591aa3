"""The admin. Importing a module registers its pages with `site`."""

from games.admin import people, play, policy, queue
from games.admin.front import site

__all__ = ["people", "play", "policy", "queue", "site"]
