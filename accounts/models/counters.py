from django.db import models


class Counter(models.Model):
    """How often someone has done a rate-limited thing in the current window."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.IntegerField(default=0)
    resets_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key
