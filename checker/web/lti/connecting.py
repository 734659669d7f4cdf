"""Connects a platform's course to one here, and an instructor there to their account here.

It takes proof from both sides: a launch from the platform, carried in a signed link, and a sign-in.
"""

from contextlib import suppress

from django.core import signing
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from checker.errors import InputError
from checker.web.courses.access import memberships
from checker.web.courses.changes import lock, record, refuse_if_archived
from checker.web.lti.failures import PlatformError
from checker.web.lti.messages import Launch, PlatformPerson
from checker.web.lti.models import Account, Connection
from checker.web.lti.people import admit, has_login_of, read_roster
from checker.web.lti.services import Services
from checker.web.models import Change, Course, Membership, Role, User
from sokol_i18n import _

LINK_LIFE_S = 15 * 60
SALT = "lti-connect"


def connection_of(launch: Launch) -> Connection | None:
    """Also notes what the launch says of the platform's services."""
    same = Connection.objects.filter(platform=launch.platform, context=launch.course.context)
    connection = same.select_related("course").first()
    if connection is None:
        return None
    said = launch.course.model_dump(include={"members_url", "columns_url", "scopes"})
    if news := {key: v for key, v in said.items() if v and v != getattr(connection, key)}:
        same.update(**news, due=timezone.now())
        connection.refresh_from_db()
    return connection


def connect_url(launch: Launch) -> str:
    token = signing.dumps(launch.model_dump(exclude_defaults=True), salt=SALT, compress=True)
    return f"{reverse('lti-connect')}?launch={token}"


def launch_in(token: str) -> Launch:
    try:
        return Launch.model_validate(signing.loads(token, salt=SALT, max_age=LINK_LIFE_S))
    except signing.BadSignature:
        raise InputError(
            _("This link has expired. Open Sokol again from your course on the platform.")
        ) from None


def courses_for(launch: Launch, user: User) -> QuerySet[Membership]:
    """The user's places in the courses that the launch's course may be connected to."""
    own, connection = memberships(user).filter(course__archived=None), connection_of(launch)
    if may_connect(launch, connection):
        return own.filter(role=Role.INSTRUCTOR)
    names = {launch.person.login.lower(), launch.person.email.lower()} - {""}
    listed = own.filter(course=connection.course).first() if connection else None
    theirs = {user.username, user.email.lower()}
    theirs |= {listed.login, listed.email.lower()} if listed else set()
    if not (connection and names & theirs):
        raise InputError(_("Sign in with the account that has your login or email."))
    return own.filter(course=connection.course)


def may_connect(launch: Launch, connection: Connection | None) -> bool:
    """A platform's course that is reset keeps its id, so it is connected anew for each term."""
    return launch.person.role == Role.INSTRUCTOR and (connection is None or connection.has_ended)


def connect(launch: Launch, user: User, course: Course) -> None:
    """From now on the launch's person signs in as `user`, and its course is `course`."""
    old = connection_of(launch)
    new = Connection(platform_id=launch.platform, course=course, **launch.course.model_dump())
    new.title = new.title[:255]
    if chooses := may_connect(launch, old):
        _refuse_non_editing_teacher(new, launch.person)
    with transaction.atomic():
        refuse_if_archived(lock(course.pk))
        if old and old.course_id != course.pk:
            disconnect(old, user)
        if not (connection := connection_of(launch)):
            (connection := new).save()
            record(course, user, Change.Kind.PLATFORM, None, connection.title)
        account, _is_new = Account.objects.update_or_create(
            platform_id=launch.platform,
            subject=launch.person.subject,
            defaults={"user": user, "unproved": not (chooses or has_login_of(launch.person, user))},
        )
        if chooses:  # they have signed in as an instructor here, which no launch could prove
            role = {"role": Role.INSTRUCTOR}
            connection.enrolments.update_or_create(account=account, defaults=role)
        admit(connection, [launch.person])
    if chooses and connection.paused:
        resume(connection)


def _refuse_non_editing_teacher(connection: Connection, person: PlatformPerson) -> None:
    """Moodle's launch calls one an Instructor. An administrator may be in no roster at all."""
    with suppress(PlatformError), Services(connection) as services:
        roster = services.roster() if connection.members_url else []
        if any(each.subject == person.subject and each.role != person.role for each in roster):
            raise InputError(_("Only a teacher who can edit the course there can connect it."))


def resume(connection: Connection) -> None:
    """An instructor says that the students who have gone were no reset."""
    with Services(connection) as services:
        read_roster(connection, services, same_term=True)


def disconnect(connection: Connection, actor: User) -> None:
    with transaction.atomic():
        record(connection.course, actor, Change.Kind.PLATFORM, connection.title, None)
        connection.delete()
