"""Calls to a platform. Whatever goes wrong with one is a PlatformError.

PyLTI1p3 gets the access token. Its own calls are not used: it lower-cases the address of a list's
next page, and reads only the first page of grades.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import urljoin, urlsplit

import requests
from lti_tool.models import LtiRegistration
from pydantic import TypeAdapter, ValidationError
from pylti1p3.exception import LtiServiceException
from pylti1p3.service_connector import ServiceConnector

from checker.web.lti.failures import Cause, PlatformError
from checker.web.lti.messages import LineItem, PlatformGrade, PlatformPerson, PlatformRoster
from checker.web.lti.models import Connection, is_canvas, is_moodle

T = TypeVar("T")

READ_ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
READ_COLUMNS = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem.readonly"
EDIT_COLUMNS = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
READ_GRADES = "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly"
SEND_GRADES = "https://purl.imsglobal.org/spec/lti-ags/scope/score"

CONNECT_TIMEOUT_S, ANSWER_TIMEOUT_S = 5, 30
MOST_PAGES = 5000  # of one list
CANVAS_PAGE = 100  # entries

_CAUSES = {
    **dict.fromkeys((401, 403), Cause.NOT_ALLOWED),
    **dict.fromkeys((404, 410), Cause.NOT_FOUND),
    **dict.fromkeys((429, 502, 503, 504), Cause.DOWN),
}
_GRADE_CAUSES = {400: Cause.GRADE_REFUSED, 422: Cause.GRADE_REFUSED, 409: Cause.GRADE_OUTDATED}


class Http(requests.Session):
    def request(self, *args: Any, **options: Any) -> requests.Response:
        options["timeout"] = CONNECT_TIMEOUT_S, ANSWER_TIMEOUT_S
        try:
            return super().request(*args, **options)
        except requests.exceptions.SSLError:
            raise PlatformError(Cause.CERTIFICATE) from None
        except (OSError, ValueError):
            raise PlatformError(Cause.UNREACHABLE) from None


def check(answer: requests.Response, causes: Mapping[int, Cause] = _CAUSES) -> None:
    if not answer.ok:
        raise PlatformError(causes.get(answer.status_code, Cause.REFUSED), _detail(answer))


def read(answer: requests.Response, shape: type[T]) -> T:
    check(answer)
    try:
        return TypeAdapter(shape).validate_json(answer.content)
    except ValidationError:
        raise PlatformError(Cause.UNREADABLE) from None


def _detail(answer: requests.Response) -> str:
    """The reason is where OAuth, Moodle or Canvas puts it. A page of HTML has none."""
    try:
        body = answer.json()
    except ValueError:
        body = None
    match body:
        case {"error": str(text)} | {"reason": str(text)} | {"errors": {"message": str(text)}}:
            reason = "".join(filter(str.isprintable, text[:200]))
            return f"HTTP {answer.status_code}: {reason}"
    return f"HTTP {answer.status_code}"


def access_token(platform: LtiRegistration, scopes: Sequence[str], http: Http) -> str:
    try:
        return str(ServiceConnector(platform.to_registration(), http).get_access_token(scopes))
    except LtiServiceException as refusal:
        status, detail = refusal.response.status_code, _detail(refusal.response)
    except (ValueError, LookupError, TypeError):
        raise PlatformError(Cause.UNREADABLE) from None
    if "invalid_scope" in detail:
        raise PlatformError(Cause.NOT_ALLOWED, detail)
    if status == 404 and is_moodle(platform):  # its error page, when it has no keys to check with
        raise PlatformError(Cause.KEYS_BLOCKED)
    raise PlatformError(
        Cause.DOWN if status == 429 or status >= 500 else Cause.UNKNOWN_TOOL, detail
    )


class Services:
    """The roster and the gradebook of one course on a platform."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._http = connection, Http()
        self._tokens: dict[tuple[str, ...], str] = {}
        reading = (READ_COLUMNS, EDIT_COLUMNS, READ_GRADES)
        self._grade_scopes = (SEND_GRADES, *(each for each in reading if each in connection.scopes))

    def __enter__(self) -> "Services":
        return self

    def __exit__(self, *failure: object) -> None:
        self._http.close()

    def roster(self) -> list[PlatformPerson]:
        kind = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
        pages = self._pages(self._connection.members_url, (READ_ROSTER,), kind)
        return [person for page in pages for person in read(page, PlatformRoster).members]

    @cached_property
    def columns(self) -> list[LineItem] | None:
        """None if the platform does not list them."""
        if not (
            self._connection.columns_url and {READ_COLUMNS, EDIT_COLUMNS} & {*self._grade_scopes}
        ):
            return None
        kind = "application/vnd.ims.lis.v2.lineitemcontainer+json"
        pages = self._pages(self._connection.columns_url, self._grade_scopes, kind)
        return [item for page in pages for item in read(page, list[LineItem])]

    def grades(self, column_url: str) -> dict[str, float | None] | None:
        """Out of 100, by the platform's id for the person. None if it does not show them."""
        if READ_GRADES not in self._grade_scopes:
            return None
        kind = "application/vnd.ims.lis.v2.resultcontainer+json"
        pages = self._pages(_below(column_url, "results"), self._grade_scopes, kind)
        grades = [grade for page in pages for grade in read(page, list[PlatformGrade])]
        maximum = None
        # Moodle rescales its grades when a column's maximum changes, but still names the old one.
        if grades and is_moodle(self._connection.platform):
            maximum = next((c.maximum for c in self.columns or () if c.url == column_url), None)
        return {grade.subject: grade.points(maximum) for grade in grades}

    def send(self, column_url: str, score: Mapping[str, Any]) -> None:
        kind = {"Content-Type": "application/vnd.ims.lis.v1.score+json"}
        headers = self._authorization(self._grade_scopes) | kind
        # A redirect would be followed with a GET, and the page found there would pass for a yes.
        answer = self._http.post(
            _below(column_url, "scores"), json=score, headers=headers, allow_redirects=False
        )
        if answer.is_redirect:
            raise PlatformError(Cause.UNREADABLE, _detail(answer))
        locked = {500: Cause.GRADE_LOCKED} if is_moodle(self._connection.platform) else {}
        check(answer, _CAUSES | _GRADE_CAUSES | locked)

    def _pages(self, url: str, scopes: tuple[str, ...], kind: str) -> Iterator[requests.Response]:
        seen: set[str] = set()
        # Canvas's pages are short unless asked. Moodle's lists are whole, unless given a limit.
        query = {"limit": CANVAS_PAGE} if is_canvas(self._connection.platform) else {}
        while url not in seen and len(seen) < MOST_PAGES:
            seen.add(url)
            headers = self._authorization(scopes) | {"Accept": kind}
            page = self._http.get(url, params=query, headers=headers)
            yield page
            if "next" not in page.links:
                return
            url, query = urljoin(url, page.links["next"]["url"]), {}
        raise PlatformError(Cause.UNREADABLE)

    def _authorization(self, scopes: tuple[str, ...]) -> dict[str, str]:
        if scopes not in self._tokens:
            self._tokens[scopes] = access_token(self._connection.platform, scopes, self._http)
        return {"Authorization": f"Bearer {self._tokens[scopes]}"}


def _below(url: str, name: str) -> str:
    """Moodle's addresses end with a query, which must stay."""
    parts = urlsplit(url)
    return parts._replace(path=f"{parts.path.rstrip('/')}/{name}").geturl()
