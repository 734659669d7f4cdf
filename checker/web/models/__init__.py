"""The database, which is the only record: of the course, and of the work still to do."""

from checker.web.models.course import Assignment, Extension, Task
from checker.web.models.judging import Job, Judgement, Node, Picture, Rejudge, Submission
from checker.web.models.people import User
from checker.web.models.problems import Archive, Attachment, Package, Problem, Statement

__all__ = [
    "Archive",
    "Assignment",
    "Attachment",
    "Extension",
    "Job",
    "Judgement",
    "Node",
    "Package",
    "Picture",
    "Problem",
    "Rejudge",
    "Statement",
    "Submission",
    "Task",
    "User",
]
