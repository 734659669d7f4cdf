"""What a platform says about a launch or a person, read once into plain records."""

import re
from typing import Any

from pydantic import AliasChoices, AliasPath, BaseModel, ConfigDict, Field, model_validator

from checker.web.models import Role

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
MEMBERS = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
CHOOSING = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
# A role in the course is a bare word or has this form. Roles in the whole institution do not count.
_COURSE_ROLE = re.compile(
    r"(?:http://purl\.imsglobal\.org/vocab/lis/v2/membership(?:/\w+)?#)?(\w+)"
)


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

    subject: str = Field(
        validation_alias=AliasChoices("sub", "user_id"), min_length=1, max_length=255
    )
    full_name: str = _either("", "name")
    given_name: str = ""
    family_name: str = ""
    email: str = ""
    login: str = _either(
        "", AliasPath(f"{CLAIM}ext", "user_username"), "ext_user_username", "preferred_username"
    )
    roles: list[str] = _either([], f"{CLAIM}roles")
    status: str = "Active"
    group_names: tuple[str, ...] | None = None  # as Sokol names them; None if it was not said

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


class PlatformCourse(PlatformRecord):
    context: str = Field(
        validation_alias=AliasPath(f"{CLAIM}context", "id"), min_length=1, max_length=255
    )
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


def read_launch(platform: int, claims: dict[str, Any]) -> Launch:
    return Launch.model_validate(
        {**claims, "platform": platform, "person": claims, "course": claims}
    )
