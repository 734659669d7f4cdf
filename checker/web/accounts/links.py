"""One-time links at which people choose a password, and who may hand them out."""

from collections.abc import Collection

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from checker.errors import InputError
from checker.web.courses.members import MemberState, enrol
from checker.web.models import Course, Membership, Role, User
from sokol_i18n import _

FIRST_INSTRUCTOR, FIRST_COURSE = "instructor", "course"


def invitation(user: User, origin: str) -> str:
    """A link at which the user chooses a password. Using it, or signing in, spends it."""
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return origin + reverse("welcome", args=[uid, default_token_generator.make_token(user)])


def protected_accounts(instructor: User) -> Collection[int]:
    """The ids of accounts that this instructor may neither edit nor make a link for.

    A link is as good as the account, so enrolling someone must not be a way to take theirs.
    """
    own = instructor.memberships.filter(role=Role.INSTRUCTOR, active=True).values("course")
    elsewhere = Membership.objects.exclude(course__in=own)
    here_first = Membership.objects.filter(
        course__in=own, course__archived=None, user=OuterRef("user"), pk__lt=OuterRef("pk")
    )
    studying = elsewhere.filter(active=True, course__archived=None).exclude(Exists(here_first))
    protected = (
        Q(is_staff=True)
        | Q(pk__in=elsewhere.exclude(role=Role.STUDENT).values("user"))
        | Q(pk__in=studying.values("user"))  # the course that enrolled them first looks after them
        | Q(memberships__role=Role.INSTRUCTOR, last_login__isnull=False)
    )
    return set(User.objects.filter(protected).values_list("pk", flat=True)) - {instructor.pk}


@transaction.atomic
def instructor(login: str, slug: str = "") -> User:
    """The operator's way in, for an instructor old or new.

    A new one joins the course that is named, or else the server's only course.
    """
    login = User.normalize_username(login)
    user = User.objects.filter(username=login).first()
    courses = Course.objects.filter(slug=slug) if slug else Course.objects.all()
    if slug and not courses:
        names = ", ".join(Course.objects.values_list("slug", flat=True))
        raise InputError(
            _("There is no course {name}. There are: {names}.").format(name=slug, names=names)
        )
    if user and not (
        user.is_active and (user.is_staff or user.memberships.exclude(role=Role.STUDENT))
    ):
        message = _("{login} belongs to a student or a closed account. Choose another login.")
        raise InputError(message.format(login=login))
    joins = bool(slug) or (user is None and len(courses) <= 1)
    if user is None:
        user = User(username=login, is_staff=True, password=make_password(None))
        try:
            user.full_clean()
        except ValidationError as error:
            raise InputError(" ".join(error.messages)) from None
        user.save()
    if joins:
        course = courses.first() or Course.objects.create(
            slug=FIRST_COURSE, title=_("Course"), time_zone=settings.TIME_ZONE
        )
        if slug or not course.archived:
            enrol(course, None, [MemberState(user, Role.INSTRUCTOR, active=True)])
    return user


def first_instructor() -> User | None:
    """Whom to invite, while no instructor can sign in."""
    staff = list(User.objects.filter(is_staff=True, is_active=True).order_by("id"))
    if any(user.has_usable_password() for user in staff):
        return None
    return staff[0] if staff else instructor(FIRST_INSTRUCTOR)
