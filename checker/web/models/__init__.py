"""The database, which is the only record: of the courses, and of the work still to do."""

from checker.web.models.accounts import User
from checker.web.models.assignments import Assignment, Extension, GroupDeadline, HandColumn, Task
from checker.web.models.courses import Change, Course, Group, Membership, Role, Source
from checker.web.models.final import FinalEntry, FinalResult, FinalSet
from checker.web.models.marks import Comment, Mark, Pin, Reinstatement, Review, Void, Withdrawal
from checker.web.models.problems import Archive, Attachment, Package, Problem
from checker.web.models.results import Image, Judgement, Picture, Rejudge
from checker.web.models.submissions import Draft, Submission, Trial
from checker.web.models.work import Job, Node, Setting

__all__ = [
    "Archive",
    "Assignment",
    "Attachment",
    "Change",
    "Comment",
    "Course",
    "Draft",
    "Extension",
    "FinalEntry",
    "FinalResult",
    "FinalSet",
    "Group",
    "GroupDeadline",
    "HandColumn",
    "Image",
    "Job",
    "Judgement",
    "Mark",
    "Membership",
    "Node",
    "Package",
    "Picture",
    "Pin",
    "Problem",
    "Reinstatement",
    "Rejudge",
    "Review",
    "Role",
    "Setting",
    "Source",
    "Submission",
    "Task",
    "Trial",
    "User",
    "Void",
    "Withdrawal",
]
