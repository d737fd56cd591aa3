import secrets
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.folding import fold, tidy
from accounts.signals import announce_access_change

NAME_LENGTH = 24


def marked_name(name: str, *, is_program: bool) -> str:
    """For where a name stands without its face."""
    return f"{name} ({_('Program')})" if is_program else name


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=fold(username or ""), is_guest=False)

    def create_user(
        self, username: str, email: str = "", password: str | None = None, **fields: Any
    ) -> "User":
        user = self.model(name=tidy(username), email=self.normalize_email(email), **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(
        self, username: str, email: str = "", password: str | None = None, **fields: Any
    ) -> "User":
        if len(tidy(username)) > NAME_LENGTH:
            raise ValidationError(f"A name can have at most {NAME_LENGTH} characters.")
        fields.update(is_staff=True, is_superuser=True)
        return self.create_user(username, email, password, **fields)

    def create_guest(self, name: str) -> "User":
        return self.create_user(name, is_guest=True)


class User(AbstractBaseUser, PermissionsMixin):
    """An account or a guest. A guest who signs up stays the same row."""

    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    # What makes names unique, and what log-in looks up: the folded name of an account, a random
    # key for a guest. It outlasts a moderator's reset of `name`, so that the owner can log in.
    username = models.CharField(_("name"), max_length=150, unique=True)
    email = models.EmailField(_("email address"), blank=True)
    is_guest = models.BooleanField(_("guest"), default=False)
    is_staff = models.BooleanField(
        _("staff"), default=False, help_text=_("Staff may open the admin.")
    )
    is_active = models.BooleanField(
        _("active"), default=True, help_text=_("An inactive account cannot log in.")
    )
    date_joined = models.DateTimeField(_("joined"), default=timezone.now, db_index=True)
    last_seen = models.DateField(_("last seen"), default=timezone.localdate)
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)
    # Set on what is left of a deleted account that moderators still need: a name, and no way in.
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)
    # Set on a program's account, which has a token and no other way in.
    owner = models.ForeignKey(
        "self", models.CASCADE, "programs", null=True, blank=True, editable=False
    )

    # Django keeps a new password here until the next save.
    _password: str | None

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS: ClassVar[list[str]] = ["email"]

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.username:
            self.take_name(self.name)
        password_changed = self._password is not None and not self._state.adding
        if password_changed:
            # Whoever knew the old password could have made a recovery code with it.
            self.recovery_digest = ""
            if kwargs.get("update_fields"):
                kwargs["update_fields"] = [*kwargs["update_fields"], "recovery_digest"]
        super().save(*args, **kwargs)
        if password_changed:
            announce_access_change(self.pk)

    @property
    def is_program(self) -> bool:
        return self.owner_id is not None

    @property
    def marked_name(self) -> str:
        return marked_name(self.name, is_program=self.is_program)

    def take_name(self, name: str) -> None:
        self.name = name
        # No name holds a colon, so a guest's key is never an account's.
        self.username = f"guest:{secrets.token_hex(12)}" if self.is_guest else fold(name)

    def get_short_name(self) -> str:
        return self.name


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block"),)

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"
