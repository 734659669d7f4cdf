"""One of the files and folders in an export, with whose it is."""

from dataclasses import dataclass
from datetime import datetime

from checker.course.rosters.columns import Platform
from checker.submission.tree import Item


@dataclass(frozen=True)
class Part:
    item: Item
    student: str
    file: str  # its name as the student gave it; "" for a folder
    id: str = ""  # the platform's number or login for the student
    platform: Platform | None = None
    late: bool = False
    upload: int = 0  # Canvas numbers the uploads in order of arrival
    submitted_at: datetime | None = None
    email: str = ""
    team: str = ""  # equal for students who handed in together
    is_packed: bool = False  # it is what `pack` made of a whole submission

    @property
    def owner(self) -> tuple[str, str]:
        return self.student.casefold(), self.id
