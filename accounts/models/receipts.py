from django.db import models


class Receipt(models.Model):
    """A form that is being carried out, or the answer that a repeat of it gets."""

    key = models.CharField(max_length=64, primary_key=True)
    # A digest of the browser, if its next form is to cancel this receipt.
    sender = models.CharField(max_length=64, blank=True, db_index=True)
    # Empty until there is an answer. Only the same request can decrypt it.
    answer = models.TextField(blank=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key
