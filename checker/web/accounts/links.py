"""One-time links at which people choose a password, who may hand them out, and API tokens.

A link is as good as the account. It names its maker, and works only while the maker could make it
again and the account has the role that it had.

Nobody can tell the account's owner from a maker who uses the link. So the password opens only what
the maker could see anyway. Any other place `needs_link`: one from its own instructor, at which the
owner signs in. The maker has no such link, and that instructor has no password.
"""

import hashlib
import secrets
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.contrib.auth.tokens import PasswordResetTokenGenerator, default_token_generator
from django.core import signing
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.http import base36_to_int, urlsafe_base64_encode

from checker.errors import InputError
from checker.web.courses.members import MemberState, enrol
from checker.web.models import Change, Course, Membership, Role, User
from sokol_i18n import _

FIRST_INSTRUCTOR, FIRST_COURSE = "instructor", "course"
OPERATOR = "0"  # in a link, where an instructor's id would stand
CONFIRMATION_SALT = "a place to confirm"


def accounts_in_care_of(instructor: User) -> QuerySet[User]:
    """Those that this instructor may rename or make a link for.

    Enrolling someone, or demoting them, must not be a way to take their account.
    """
    here = Membership.objects.filter(course__in=taught_by(instructor.pk))
    elsewhere = Membership.objects.exclude(course__in=taught_by(instructor.pk))
    here_first = here.filter(course__archived=None, user=OuterRef("user"), pk__lt=OuterRef("pk"))
    there_first = elsewhere.filter(active=True, course__archived=None).exclude(Exists(here_first))
    demoted = Change.objects.filter(kind=Change.Kind.ROLE, before=Role.INSTRUCTOR)
    in_use = (
        Q(last_login__isnull=False)
        | ~Q(password__startswith=UNUSABLE_PASSWORD_PREFIX)
        | Exists(Change.objects.filter(kind=Change.Kind.GRADE, person=OuterRef("pk")))
    )
    worth_more = (
        Q(pk__in=elsewhere.values("user"))
        | Q(pk__in=here.filter(role=Role.INSTRUCTOR).values("user"))
        | Q(pk__in=demoted.exclude(person=None).values("person"))
    )
    protected = (
        Q(is_staff=True)
        | Q(pk__in=elsewhere.exclude(role=Role.STUDENT).values("user"))
        | Q(pk__in=there_first.values("user"))  # the course that enrolled them first lets them in
        | (in_use & worth_more)
    )
    return User.objects.filter(Q(pk=instructor.pk) | ~protected, pk__in=here.values("user"))


def taught_by(user: int) -> QuerySet[Course]:
    return Course.objects.filter(
        members__user=user,
        members__user__is_active=True,
        members__role=Role.INSTRUCTOR,
        members__active=True,
        members__needs_link=False,
    )


def in_care_of(instructor: User, user: User) -> bool:
    return accounts_in_care_of(instructor).filter(pk=user.pk).exists()


def invitation(user: User, origin: str, maker: User | None = None) -> str:
    """Using the link, or signing in, spends it. With no maker, it is the operator's."""
    return invitations([user], origin, maker)[user]


def invitations(users: Collection[User], origin: str, maker: User | None) -> dict[User, str]:
    by, roles = str(maker.pk) if maker else OPERATOR, _highest_roles(users)
    links = {}
    for user in users:
        token = f"{by}.{_signer(by, roles[user.pk]).make_token(user)}"
        uid = urlsafe_base64_encode(str(user.pk).encode())
        links[user] = origin + reverse("welcome", args=[uid, token])
    return links


def first_links(
    members: Iterable[Membership], origin: str, maker: User
) -> list[tuple[Membership, str]]:
    """For those of them who cannot get in with a password yet."""
    in_care = set(accounts_in_care_of(maker).values_list("pk", flat=True))
    waiting = [m for m in members if m.needs_link or not m.user.has_usable_password()]
    new = [m.user for m in waiting if m.user_id in in_care and not m.user.has_usable_password()]
    made = invitations(new, origin, maker)
    return [
        (m, made.get(m.user) or confirmation(m, origin, maker))
        for m in waiting
        # One who has never signed in will need it once they have used another course's link.
        if m.user in made or m.needs_link or not m.user.last_login
    ]


def confirmation(member: Membership, origin: str, maker: User) -> str:
    """It opens this place to whoever also has the account's password, and sets none."""
    token = signing.dumps([member.pk, member.role, maker.pk], salt=CONFIRMATION_SALT)
    return origin + reverse("confirm", args=[token])


def place_to_confirm(token: str) -> Membership | None:
    try:
        life_s = settings.PASSWORD_RESET_TIMEOUT
        pk, role, maker = signing.loads(token, salt=CONFIRMATION_SALT, max_age=life_s)
    except signing.BadSignature:
        return None
    return Membership.objects.filter(pk=pk, role=role, course__in=taught_by(maker)).first()


def note_link_used(user: User, token: str) -> None:
    """The password was chosen at this link. One that its owner made proves nothing new.

    A platform's person who may not be the owner must confirm the account with the new password.
    """
    by = token.rpartition(".")[0]
    if by != str(user.pk):
        _set_link_maker(user, None if by in ("", OPERATOR) else int(by))
        user.platform_accounts.filter(unproved=True).delete()


def end_password(user: User) -> None:
    """For an owner whom a platform has proved, at a place that the password does not open."""
    user.set_unusable_password()
    user.token_sha256 = ""
    user.save(update_fields=["password", "token_sha256"])
    _set_link_maker(user, None)


def _set_link_maker(user: User, maker: int | None) -> None:
    user.link_maker_id = maker
    user.save(update_fields=["link_maker"])
    user.memberships.update(needs_link=False)
    if maker:
        user.memberships.exclude(course__in=taught_by(maker)).update(needs_link=True)


class LinkChecker(PasswordResetTokenGenerator):
    """Django asks it when a link is opened, and again when the password is sent."""

    def check_token(self, user: User | None, token: str | None) -> bool:
        if user is None or token is None:
            return False
        by, named, signed = token.rpartition(".")
        if not named:
            return default_token_generator.check_token(user, token) and _still_safe(user, token)
        if not _signer(by, _highest_roles([user])[user.pk]).check_token(user, signed):
            return False
        return by == OPERATOR or in_care_of(User.objects.get(pk=by), user)


def _signer(maker: str, role: str) -> PasswordResetTokenGenerator:
    signer = PasswordResetTokenGenerator()
    signer.key_salt = f"a link by {maker} for a {role}"
    return signer


def _highest_roles(users: Collection[User]) -> dict[int, str]:
    roles: dict[int, str] = {u.pk: Role.INSTRUCTOR if u.is_staff else Role.STUDENT for u in users}
    staff = Membership.objects.filter(user__in=users).exclude(role=Role.STUDENT)
    for user, role in staff.values_list("user", "role"):
        roles[user] = max(roles[user], role, key=Role.values.index)
    return roles


def _still_safe(user: User, token: str) -> bool:
    """A link from before release 0.3.0 names no maker, so the record of changes has to tell."""
    if user.is_staff:
        return True
    # Django counts a token's seconds from this day, by the server's clock.
    made = (
        datetime(2001, 1, 1) + timedelta(seconds=base36_to_int(token.split("-")[0]))
    ).astimezone()
    since = Change.objects.filter(created__gte=made)
    promotions = since.filter(kind=Change.Kind.ROLE, person=user).exclude(after=Role.STUDENT)
    if user.memberships.count() == 1:
        promotions = promotions.exclude(before="")  # which enrolled them, within the same second
    if promotions.exists():
        return False
    recorded = Change.objects.filter(
        kind=Change.Kind.LINK, person=user, created__gte=made - timedelta(seconds=5)
    )
    makers = Q(pk__in=recorded.values("actor"))
    if not recorded.exists() and _highest_roles([user])[user.pk] == Role.STUDENT:
        # It is from the file of links, which any instructor of their first course could get.
        places = user.memberships.order_by("pk")
        first = places.filter(active=True, course__archived=None).first() or places.last()
        course = first.course_id if first else None
        left = since.filter(course=course, kind=Change.Kind.ACTIVE).values("person")
        demoted = since.filter(course=course, kind=Change.Kind.ROLE, before=Role.INSTRUCTOR)
        instructors = Membership.objects.filter(
            Q(active=True) | Q(user__in=left), course=course, role=Role.INSTRUCTOR
        )
        makers = Q(pk__in=instructors.values("user")) | Q(pk__in=demoted.values("person"))
    return all(in_care_of(maker, user) for maker in User.objects.filter(makers))


def invited(login: str, slug: str = "") -> User:
    """Whom the operator means: the owner of this login, or else a new instructor."""
    user = User.objects.filter(username=User.normalize_username(login), is_active=True).first()
    return user if user and not slug else instructor(login, slug)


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


def new_token(user: User) -> str:
    """Replace the user's token. Only its hash is kept."""
    token = "sokol_" + secrets.token_urlsafe(32)
    user.token_sha256 = _token_digest(token)
    user.save(update_fields=["token_sha256"])
    return token


def token_owner(token: str) -> User | None:
    return User.objects.filter(token_sha256=_token_digest(token), is_active=True).first()


def _token_digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
