"""Connects a platform's course to one here, and an instructor there to their account here.

It takes proof from both sides: a launch from the platform, carried in a signed link, and a sign-in.
"""

from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from checker.errors import InputError
from checker.web.courses.changes import lock, record, refuse_if_archived
from checker.web.lti.messages import Launch
from checker.web.lti.models import Account, Connection
from checker.web.lti.people import admit
from checker.web.models import Change, Course, User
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


def connect(launch: Launch, user: User, course: Course) -> None:
    """From now on the launch's person signs in as `user`, and its course is `course`."""
    with transaction.atomic():
        refuse_if_archived(lock(course.pk))
        connection, created = Connection.objects.get_or_create(
            platform_id=launch.platform,
            context=launch.course.context,
            defaults=launch.course.model_dump(exclude={"context"})
            | {"course": course, "title": launch.course.title[:255]},
        )
        if created:
            record(course, user, Change.Kind.PLATFORM, None, connection.title)
        Account.objects.update_or_create(
            platform_id=launch.platform, subject=launch.person.subject, defaults={"user": user}
        )
        admit(connection, [launch.person])
