"""A submission's code by lines, with the comments on them."""

from collections import defaultdict
from dataclasses import dataclass

from checker.submission.notebook import shown_name
from checker.submission.submitted import is_code
from checker.submission.text import as_text
from checker.web.models import Comment, Submission
from checker.web.submissions.files import submitted_of


@dataclass(frozen=True)
class SubmittedFiles:
    files: dict[str, list[str]]  # the lines of each, by the name that pages show
    data_files: list[str]


def code_of(submission: Submission) -> SubmittedFiles:
    files = submitted_of(submission).files
    return SubmittedFiles(
        {shown_name(n): as_text(data).splitlines() for n, data in files.items() if is_code(n)},
        [name for name in files if not is_code(name)],
    )


def commented(
    submission: Submission, code: SubmittedFiles
) -> dict[str, list[tuple[str, list[Comment]]]]:
    at = defaultdict(list)
    for comment in submission.comments.select_related("author"):
        at[comment.file, comment.line].append(comment)
    return {
        name: [(line, at.get((name, number), [])) for number, line in enumerate(lines, 1)]
        for name, lines in code.files.items()
    }
