"""Accounts. What a person may do depends on their membership of each course."""

from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy


class People(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=User.normalize_username(username or ""))


class User(AbstractBaseUser):
    username = models.CharField(
        gettext_lazy("login"),
        max_length=150,
        unique=True,
        validators=[
            RegexValidator(r"^[\w.@+'-]+\Z", gettext_lazy("A login has letters, digits and .@+'-_"))
        ],
    )
    # These tell whose account it is. A course shows the name and email of its own Membership.
    name = models.CharField(max_length=200, blank=True)
    email = models.EmailField(blank=True)
    is_staff = models.BooleanField(default=False)  # invited by the server's operator
    is_active = models.BooleanField(default=True)
    # The instructor at whose link the password was chosen, and who so may know it.
    link_maker = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    token_sha256 = models.CharField(max_length=64, blank=True, editable=False, db_index=True)

    objects: ClassVar[People] = People()
    USERNAME_FIELD = "username"

    class Meta:
        ordering = ("name", "username")

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def in_use(self) -> bool:
        return self.has_usable_password() or self.last_login is not None

    @classmethod
    def normalize_username(cls, username: str) -> str:
        return super().normalize_username(username).strip().lower()
