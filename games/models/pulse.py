from django.db import models


class Pulse(models.Model):
    """One row: when a server last kept time. A gap in it is an outage, which clocks forgive."""

    beat_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.beat_at.isoformat()
