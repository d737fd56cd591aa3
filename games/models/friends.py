"""Who follows whom, and what they allow. An invitation to a table is a `Notice`."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Follow(models.Model):
    """Two who follow each other are friends."""

    follower = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="follows", db_index=False
    )
    followed = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="followers")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["follower", "followed"], name="one_follow"),)

    def __str__(self) -> str:
        return f"{self.follower_id} follows {self.followed_id}"


class FriendSettings(models.Model):
    """Without a row, the defaults hold."""

    class Inviters(models.TextChoices):
        PLAYED = "played", _("Friends, and people I have played with lately")
        FRIENDS = "friends", _("Only friends")
        NOBODY = "nobody", _("Nobody")

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="friend_settings"
    )
    inviters = models.CharField(
        _("Who may invite me"), max_length=8, choices=Inviters, default=Inviters.PLAYED
    )
    appears_offline = models.BooleanField(
        _("Appear offline"),
        default=False,
        help_text=_("Friends do not see that you are here. Invitations still reach you."),
    )

    def __str__(self) -> str:
        return f"Friend settings {self.user_id}"
