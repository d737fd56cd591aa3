from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.sanctions import REASON_LENGTH, Sanction
from accounts.models.users import User


class AuditEntry(models.Model):
    """One thing that staff, or the site by itself, did. Undoing it is another entry."""

    class Action(models.TextChoices):
        DISMISS = "dismiss", _("Dismiss")
        WARN = "warning", _("Warn")
        HIDE_MESSAGE = "hide_message", _("Hide the message")
        RESET_NAME = "name_reset", _("Reset the name")
        MUTE = "mute", _("Mute")
        SUSPENSION = "timeout", _("Suspension from rated play")
        BAR = "bar", _("Bar from play")
        BAN = "ban", _("Ban")
        CLOSE_TABLE = "close_table", _("Close the table")
        VOID_MATCH = "void_match", _("Void the match")
        RESET_TOURNAMENT = "reset_tournament", _("Reset the tournament’s name and notice")
        CLOSE_TOURNAMENT = "close_tournament", _("Close the tournament")
        LIFT = "lift", _("Lift")
        APPEAL = "appeal", _("Appeal")
        GRANT_APPEAL = "grant_appeal", _("Grant the appeal")
        REFUSE_APPEAL = "refuse_appeal", _("Turn down the appeal")
        PASSWORD_LINK = "password_link", _("Make a password link")
        CHANGE_USER = "change_user", _("Change a user")
        DELETE_USER = "delete_user", _("Delete a user")
        CHANGE_POLICY = "change_policy", _("Change the site policy")
        CHANGE_GROUP = "change_group", _("Change a group")
        INVITATION = "invitation", _("Change an invitation")

    created_at = models.DateTimeField(_("time"), default=timezone.now)
    actor = models.ForeignKey(User, models.SET_NULL, "+", null=True, blank=True)
    # A copy, so that deleting a moderator does not erase who acted. Empty for the site itself.
    actor_name = models.CharField(_("by"), max_length=150, blank=True)
    action = models.CharField(_("action"), max_length=20, choices=Action)
    subject = models.ForeignKey(
        User, models.SET_NULL, "+", null=True, blank=True, verbose_name=_("player")
    )
    reason = models.CharField(_("reason"), max_length=REASON_LENGTH)
    sanction = models.OneToOneField(Sanction, models.SET_NULL, null=True, blank=True)
    # What it touched and what lifting it needs: ids and earlier values.
    detail = models.JSONField(_("detail"), default=dict, blank=True)
    lifts = models.OneToOneField(
        "self", models.PROTECT, related_name="lifted_by", null=True, blank=True
    )

    class Meta:
        ordering = ("-id",)
        default_permissions = ("view",)
        permissions = (("moderate", "Can moderate players and tables"),)
        verbose_name = _("audit entry")
        verbose_name_plural = _("audit log")

    def __str__(self) -> str:
        return f"#{self.pk} {self.get_action_display()}"

    @property
    def by(self) -> str:
        nobody = _("The player") if self.action == self.Action.APPEAL else _("The site")
        return self.actor_name or str(nobody)
