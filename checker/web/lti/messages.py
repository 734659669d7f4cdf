"""What a platform says of itself, a launch, a person or a grade, read once into plain records."""

import json
import re
from contextlib import suppress
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, BaseModel, ConfigDict, Field, model_validator

from checker.judge.points import FULL
from checker.web.models import Role

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
MEMBERS = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
CHOOSING = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
PLATFORM = "https://purl.imsglobal.org/spec/lti-platform-configuration"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
# Neither roster has groups. A launch has the person's own, if the tool asks by these variables.
GROUP_VARIABLES = {
    "moodle_groups": "$Moodle.Person.userGroupIds",
    "canvas_sections": "$com.instructure.User.sectionNames",
}
# A role in the course is a bare word or has this form. Roles in the whole institution do not count.
_COURSE_ROLE = re.compile(
    r"(?:http://purl\.imsglobal\.org/vocab/lis/v2/membership(?:/\w+)?#)?(\w+)"
)


Address = Annotated[str, Field(pattern="^https?://", max_length=200)]
Identifier = Annotated[str, Field(min_length=1, max_length=255)]


def _either(default: Any, *places: str | AliasPath) -> Any:
    return Field(default, validation_alias=AliasChoices(*places))


class PlatformRecord(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, populate_by_name=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key: cls._without_nulls(value) for key, value in data.items() if value is not None}  # type: ignore[operator]


class PlatformPerson(PlatformRecord):
    """From a launch, or from the roster, which has other names for the same things."""

    subject: Identifier = Field(validation_alias=AliasChoices("sub", "user_id"))
    full_name: str = _either("", "name")
    given_name: str = ""
    family_name: str = ""
    email: str = ""
    login: str = _either(
        "", AliasPath(f"{CLAIM}ext", "user_username"), "ext_user_username", "preferred_username"
    )
    roles: list[str] = _either([], f"{CLAIM}roles")
    status: str = "Active"

    @property
    def name(self) -> str:
        """The surname first where it is known, as lists are sorted by it."""
        return (f"{self.family_name} {self.given_name}".strip() or self.full_name)[:200]

    @property
    def role(self) -> str:
        """Empty for someone with no part in the course, such as a parent or a guest."""
        names = {found[1] for role in self.roles if (found := _COURSE_ROLE.fullmatch(role))}
        if self.status != "Active":
            return ""
        if "TeachingAssistant" in names:
            return Role.ASSISTANT
        if names & {"Instructor", "Administrator"}:
            return Role.INSTRUCTOR
        return Role.STUDENT if "Learner" in names else ""


class PlatformRoster(PlatformRecord):
    members: list[PlatformPerson]


class PlatformCourse(PlatformRecord):
    context: Identifier = Field(validation_alias=AliasPath(f"{CLAIM}context", "id"))
    title: str = _either("", AliasPath(f"{CLAIM}context", "title"))
    members_url: str = _either("", AliasPath(MEMBERS, "context_memberships_url"))
    columns_url: str = _either("", AliasPath(GRADES, "lineitems"))
    scopes: list[str] = _either([], AliasPath(GRADES, "scope"))


class Launch(PlatformRecord):
    platform: int
    person: PlatformPerson
    course: PlatformCourse
    assignment: str = _either("", AliasPath(f"{CLAIM}custom", "assignment"))
    column_url: str = _either("", AliasPath(GRADES, "lineitem"))
    return_url: str = Field(
        "", validation_alias=AliasPath(CHOOSING, "deep_link_return_url"), pattern="^https?://"
    )
    # A platform that does not know a variable leaves it as it was written.
    moodle_groups: Any = _either(None, AliasPath(f"{CLAIM}custom", "moodle_groups"))
    canvas_sections: Any = _either(None, AliasPath(f"{CLAIM}custom", "canvas_sections"))

    @property
    def groups(self) -> list[str] | None:
        """Moodle's numbers or Canvas's names. None if the platform did not say."""
        if re.fullmatch(r"[0-9,]*", numbers := str(self.moodle_groups)):
            return [number[:100] for number in numbers.split(",") if number]
        with suppress(ValueError, TypeError):
            if isinstance(names := json.loads(self.canvas_sections), list):
                return [str(name)[:100] for name in names]
        return None


def read_launch(platform: int, claims: dict[str, Any]) -> Launch:
    return Launch.model_validate(
        {**claims, "platform": platform, "person": claims, "course": claims}
    )


class LineItem(PlatformRecord):
    """A column of the platform's gradebook."""

    url: str = Field(validation_alias="id", max_length=1000)
    assignment: str = _either("", "resourceId")
    maximum: float | None = _either(None, "scoreMaximum")


class PlatformGrade(PlatformRecord):
    """What the platform's gradebook shows, which LTI calls a result."""

    subject: str = Field(validation_alias="userId")
    score: float | None = _either(None, "resultScore")
    maximum: float = _either(1, "resultMaximum")

    def points(self, maximum: float | None) -> float | None:
        """Out of 100. A `maximum` stands in place of the grade's own."""
        return None if self.score is None else self.score * FULL / (maximum or self.maximum or FULL)


class PlatformSettings(PlatformRecord):
    """What a platform publishes for dynamic registration."""

    issuer: Address
    auth_url: Address = Field(validation_alias="authorization_endpoint")
    token_url: Address = Field(validation_alias="token_endpoint")
    keyset_url: Address = Field(validation_alias="jwks_uri")
    registration_url: str = Field(validation_alias="registration_endpoint")
    audience: str = Field("", validation_alias="authorization_server", max_length=255)
    messages: list[Any] = _either([], AliasPath(PLATFORM, "messages_supported"))

    @property
    def placements(self) -> list[str]:
        described = (each for each in self.messages if isinstance(each, dict))
        return [place for each in described for place in each.get("placements") or ()]


class Registered(PlatformRecord):
    """A platform's answer to a registration."""

    client_id: Identifier
    deployment_id: str = Field(
        "", validation_alias=AliasPath(TOOL, "deployment_id"), max_length=255
    )
