"""The addresses that a platform sends browsers to."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import wraps
from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from lti_tool.models import Key
from pylti1p3.contrib.django.message_launch import DjangoMessageLaunch

from checker.errors import InputError
from checker.web.accounts.links import end_password
from checker.web.accounts.views import origin
from checker.web.courses.access import memberships, problems_for
from checker.web.lti import protocol, registration
from checker.web.lti.connecting import connect_url, connection_of, may_connect
from checker.web.lti.failures import PlatformError
from checker.web.lti.grades import Activity, assignment_named, note_column
from checker.web.lti.messages import Launch, PlatformPerson
from checker.web.lti.models import Connection, is_moodle
from checker.web.lti.people import admit, note_groups, read_roster
from checker.web.lti.services import Services
from checker.web.models import Membership, Role
from sokol_i18n import _

Page = Callable[..., HttpResponse]

# These pages show inside the platform's own, and post to it. They act on no session.
POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'"
TIME_TO_SAVE = timedelta(minutes=2)  # the platform makes a column once its instructor saves


def platform_page(view: Page) -> Page:
    @wraps(view)
    def page(request: HttpRequest, **arguments: str) -> HttpResponse:
        try:
            response = view(request, **arguments)
        except InputError as refusal:
            response = render(request, "lti/notice.html", {"text": refusal}, status=403)
        response["Content-Security-Policy"] = POLICY
        return response

    return login_not_required(csrf_exempt(page))


@platform_page
def keys(request: HttpRequest) -> HttpResponse:
    return JsonResponse(Key.objects.as_jwks())


@platform_page
def begin(request: HttpRequest) -> HttpResponse:
    asked = (request.POST or request.GET).dict()
    choosing = urlsplit(asked.get("target_link_uri", "")).path == reverse("lti-choose")
    if not choosing and request.headers.get("Sec-Fetch-Dest") == "iframe":
        # Browsers give a frame no cookies of its own, so nobody could stay signed in there.
        link = f"{request.path}?{urlencode(asked)}"
        values = {"text": _("Sokol opens in a window of its own."), "link": link}
        return render(request, "lti/notice.html", values | {"action": _("Open Sokol")})
    finish = reverse("lti-choose" if choosing else "lti-launch")
    return protocol.begin_launch(request, origin(request) + finish)


@platform_page
def launch(request: HttpRequest) -> HttpResponse:
    """Signs the person in, enrols them, and opens the activity's assignment."""
    found, message = protocol.finish_launch(request, needs_cookie=True)
    if message.is_deep_link_launch():
        return _choices(request, found, message)
    connection = connection_of(found)
    if not (connection and (member := _member(request, connection, found))):
        return _first_visit(request, found, connection)
    login(request, member.user, "django.contrib.auth.backends.ModelBackend")
    if member.is_instructor and may_connect(found, connection):
        return _first_visit(request, found, connection)
    if found.person.role == Role.INSTRUCTOR and not member.is_staff:
        words = _("You are a student here until an instructor of the course gives you a role.")
        messages.info(request, words)
    assignment = assignment_named(member.course, found.assignment)
    if assignment and found.column_url:
        note_column(connection, assignment, found.column_url)
    problems = list(problems_for(member).filter(task__assignment=assignment)) if assignment else []
    if len(problems) == 1:
        return redirect(member.course.url("problem", problems[0].name))
    return redirect(member.course.url())


@platform_page
def choose(request: HttpRequest) -> HttpResponse:
    """Deep linking runs in a frame, without cookies. That is safe, since it signs nobody in."""
    found, message = protocol.finish_launch(request, needs_cookie=False)
    if not message.is_deep_link_launch():
        raise InputError(_("This address is only for choosing an assignment."))
    return _choices(request, found, message)


@platform_page
def register(request: HttpRequest, link: str) -> HttpResponse:
    """A platform opens this in a frame, for its administrator."""
    settings_url = request.GET.get("openid_configuration", "")
    platform_token = request.GET.get("registration_token", "")
    platform = registration.register(link, settings_url, platform_token, origin(request))
    values = {"is_moodle": is_moodle(platform), "blocked": registration.blocked_keys(platform)}
    return render(request, "lti/registered.html", values)


def _choices(request: HttpRequest, found: Launch, message: DjangoMessageLaunch) -> HttpResponse:
    connection = connection_of(found)
    member = _member(request, connection, found) if connection else None
    if not (connection and member) or connection.has_ended:
        return _first_visit(request, found, connection)
    if not member.is_instructor:
        raise InputError(_("Only an instructor of the course can add its assignments."))
    # Moodle would refuse the choice with a page that says nothing of the cause.
    if is_moodle(connection.platform) and (error := registration.blocked_keys(connection.platform)):
        raise error
    answer = message.get_deep_link()
    choices = [(a, answer.get_response_jwt([Activity(a)])) for a in member.course.assignments.all()]
    Connection.objects.filter(pk=connection.pk).update(due=timezone.now() + TIME_TO_SAVE)
    values = {"course": member.course, "choices": choices, "return_url": found.return_url}
    return render(request, "lti/choose.html", values)


def _member(request: HttpRequest, connection: Connection, found: Launch) -> Membership | None:
    """None for those who have yet to confirm their account, and for newcomers to an ended term."""
    person = found.person
    if not connection.course.archived and _roster_may_say_more(connection, person):
        with suppress(PlatformError), Services(connection) as services:
            read_roster(connection, services)
    if connection.has_ended:
        account = connection.platform.accounts.filter(subject=person.subject).first()
        user = account and account.user
    else:
        user = admit(connection, [person]).get(person.subject)
        if user is None and person.role:
            return None
        enrolment = connection.enrolments.filter(account__subject=person.subject)
        enrolment.update(launched_as_teacher=person.role == Role.INSTRUCTOR)
        if user and found.groups is not None:
            note_groups(connection, person.subject, found.groups)
    if user and user.memberships.filter(course=connection.course, active=True, needs_link=True):
        end_password(user)
        words = _(
            "Your password came from a link of someone who does not teach this course, so it has "
            "been switched off. You can choose a new one under Account."
        )
        messages.warning(request, words)
    member = user and user.is_active and memberships(user).filter(course=connection.course).first()
    if not (member or connection.has_ended):
        raise InputError(_("You are not a member of this course in Sokol. Ask your instructor."))
    return member or None


def _roster_may_say_more(connection: Connection, person: PlatformPerson) -> bool:
    """A newcomer may be of a new term, and a launch alone makes nobody an instructor."""
    enrolment = connection.enrolments.filter(account__subject=person.subject).exclude(role="")
    known = connection.course.members.filter(user__in=enrolment.values("account__user")).first()
    return known is None or (person.role == Role.INSTRUCTOR and not known.is_staff)


def _first_visit(
    request: HttpRequest, found: Launch, connection: Connection | None
) -> HttpResponse:
    if connection and not connection.has_ended:
        text = _("You already have an account in Sokol. Sign in to it once, to confirm that.")
    elif not may_connect(found, connection):
        raise InputError(_("Your instructor has not connected this course to Sokol yet."))
    elif connection:
        words = _(
            "This course is connected to “{course}”, whose term seems to be over. "
            "Connect the new term, then open this again."
        )
        text = words.format(course=connection.course)
    else:
        text = _("This course is not connected to Sokol yet. Connect it, then open this again.")
    values = {"text": text, "link": connect_url(found), "action": _("Continue in Sokol")}
    return render(request, "lti/notice.html", values)
