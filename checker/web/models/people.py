"""Students and instructors."""

from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import RegexValidator
from django.db import models


class People(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=User.normalize_username(username or ""))

    def students(self) -> models.QuerySet["User"]:
        return self.filter(is_staff=False, is_active=True)


class User(AbstractBaseUser):
    username = models.CharField(
        "login",
        max_length=150,
        unique=True,
        validators=[RegexValidator(r"^[\w.@+'-]+\Z", "A login has letters, digits and .@+'-_")],
    )
    name = models.CharField(max_length=200, blank=True)
    email = models.EmailField(blank=True)
    group = models.CharField(max_length=100, blank=True)
    is_staff = models.BooleanField("instructor", default=False)
    is_active = models.BooleanField(
        "active", default=True, help_text="Clear this for someone who left. Their work is kept."
    )
    token_sha256 = models.CharField(max_length=64, blank=True, editable=False, db_index=True)

    objects: ClassVar[People] = People()
    USERNAME_FIELD = "username"

    class Meta:
        ordering = ("name", "username")

    def __str__(self) -> str:
        return self.name or self.username

    @classmethod
    def normalize_username(cls, username: str) -> str:
        return super().normalize_username(username).strip().lower()

    # The admin site asks these. There are two roles, and an instructor may do anything.
    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_active and self.is_staff

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_active and self.is_staff
