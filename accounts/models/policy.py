import secrets
import textwrap

from django.db import DEFAULT_DB_ALIAS, models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.prepared import Query, prepared


class SitePolicy(models.Model):
    """The operator's choices: at most one row. Without one, the defaults hold."""

    class Signup(models.TextChoices):
        OPEN = "open", _("Open to everyone")
        INVITATION = "invitation", _("By invitation")
        CLOSED = "closed", _("Closed")

    # A site that strangers cannot join, a school's say, shows its people to its accounts alone.
    MEMBERS_ONLY = models.Q(guests=False) & ~models.Q(signup=Signup.OPEN)

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    signup = models.CharField(_("sign-up"), max_length=12, choices=Signup, default=Signup.OPEN)
    guests = models.BooleanField(_("guests may play"), default=True)
    chat = models.BooleanField(_("chat is on"), default=True)
    programs = models.BooleanField(
        _("programs may play, and the API is on"), default=True, db_default=True
    )
    notice = models.TextField(
        _("notice"), max_length=500, blank=True, help_text=_("Shown at the top of every page.")
    )
    forbidden_words = models.TextField(
        _("forbidden words"),
        max_length=20_000,
        blank=True,
        help_text=_(
            "One word or phrase a line, refused in names and chat. It matches whole words; "
            "a star stands for any letters, as in darn*."
        ),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("site policy")

    def __str__(self) -> str:
        return str(_("Site policy"))


_COLUMNS = [field.attname for field in SitePolicy._meta.concrete_fields]


@prepared
def _stored_policy() -> Query:
    return SitePolicy.objects.values_list(*_COLUMNS)


def site_policy() -> SitePolicy:
    """Read afresh each time, so that a change holds at once in every process."""
    rows = _stored_policy()
    return SitePolicy.from_db(DEFAULT_DB_ALIAS, _COLUMNS, rows[0]) if rows else SitePolicy()


def new_invitation_code() -> str:
    return secrets.token_hex(8)


class Invitation(models.Model):
    """A link with which a number of people may sign up while sign-up is by invitation."""

    code = models.CharField(max_length=32, unique=True, default=new_invitation_code, editable=False)
    label = models.CharField(_("for whom"), max_length=100)
    uses_left = models.PositiveSmallIntegerField(_("sign-ups left"), default=1)
    expires_at = models.DateTimeField(_("valid until"), null=True, blank=True)

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return self.label

    def get_absolute_url(self) -> str:
        return reverse("accounts:signup", query={"invitation": self.code})

    @property
    def spaced_code(self) -> str:
        return " ".join(textwrap.wrap(self.code, 4))
