from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

MESSAGE_LENGTH = 200

# Stored by key, so that everyone reads a phrase in their own language.
PHRASES = {
    "hello": _("Hello!"),
    "good-luck": _("Good luck!"),
    "ready": _("I'm ready."),
    "moment": _("One moment, please."),
    "ouch": _("Ouch!"),
    "well-played": _("Well played!"),
    "good-game": _("Good game!"),
    "again": _("One more?"),
}


class ChatMessage(models.Model):
    table = models.ForeignKey("Table", models.CASCADE, related_name="messages")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="messages")
    text = models.CharField(max_length=MESSAGE_LENGTH, blank=True)
    phrase = models.CharField(max_length=16, blank=True)
    hidden = models.BooleanField(default=False)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.text or str(PHRASES[self.phrase])
