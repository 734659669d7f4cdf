"""The files of a submission: the program that is judged, and the hand-in as it was sent."""

import hashlib
import zlib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects

from checker.course.exports.handins import HandIn
from checker.errors import InputError
from checker.message import Message
from checker.report.escape import visible
from checker.submission.as_sent import MOST_NAMED, files_in, passed_over_words
from checker.submission.read import read_upload
from checker.submission.submitted import Submitted, listed, zipped
from checker.submission.tree import Item
from checker.web import limits
from checker.web.models import Submission
from checker.web.models.submissions import Content, SentProgram, SubmissionFile
from sokol_i18n import N_, _

_NO_ROOM = N_("Left out, since your files in this course may take {size} MiB in all: {names}.")
_TOO_MANY = N_("Left out, since a submission keeps at most {count} files: {names}.")
_DAMAGED = N_("Left out, as damaged: {names}.")

# For a query whose submissions' programs will all be read.
PROGRAMS = Prefetch(
    "files", SubmissionFile.objects.filter(as_sent=False).select_related("content"), "program_files"
)


@dataclass(frozen=True)
class Files:
    """Read and compressed, which is slow, but not stored yet."""

    program: Mapping[str, Content]
    sent: Mapping[str, Content]  # the smallest first
    too_large: list[str]  # for the quota, even if it is unused
    left_out: list[Message]


def read_files(upload: Item, program: Submitted) -> Files:
    files, passed_over = files_in(upload)
    paths, room = list(files), limits.KEPT_BYTES
    sent, too_large, damaged = {}, [], []
    for path in paths[: limits.KEPT_FILES]:
        if (room := room - files[path].size) < 0:
            too_large.append(path)
            continue
        try:
            sent[path] = _content(files[path].read())
        except InputError:
            damaged.append(path)
    left_out = [Message.of(partial(passed_over_words, passed_over))] if passed_over else []
    left_out += _left_out(_DAMAGED, damaged) + _left_out(_TOO_MANY, paths[limits.KEPT_FILES :])
    own = {path: _content(data) for path, data in program.files.items()}
    return Files(own, sent, too_large, left_out)


def store_files(submission: Submission, files: Files) -> None:
    """Under the course's lock. The program is kept even past the quota, so it is never late."""
    sizes = {content.sha256: content.size for content in files.program.values()}
    if any(content.sha256 not in sizes for content in files.sent.values()):
        own = SubmissionFile.objects.filter(
            submission__student=submission.student_id,
            submission__problem__course=submission.problem.course_id,
        )
        sizes.update(own.order_by().values_list("content", "content__size").distinct())
    room, kept, no_room = limits.KEPT_BYTES - sum(sizes.values()), {}, []
    for path, content in files.sent.items():
        if content.sha256 not in sizes and content.size <= room:
            sizes[content.sha256], room = content.size, room - content.size
        if content.sha256 in sizes:
            kept[path] = content
        else:
            no_room.append(path)
    contents = {each.sha256: each for each in (*files.program.values(), *kept.values())}
    Content.objects.bulk_create(contents.values(), ignore_conflicts=True, batch_size=100)
    SubmissionFile.objects.bulk_create(
        SubmissionFile(
            submission=submission, path=_storable(path), content=content, as_sent=as_sent
        )
        for as_sent, part in ((False, files.program), (True, kept))
        for path, content in sorted(part.items())
    )
    if left_out := _left_out(_NO_ROOM, no_room + files.too_large) + files.left_out:
        submission.left_out = [stored_words(each) for each in left_out]
        submission.save(update_fields=["left_out"])


def stored_words(message: Message) -> dict[str, str]:
    return {code: visible(text) for code, text in message.versions.items()}


def submitted_of(sent: SentProgram) -> Submitted:
    """The program's files. A trial has them packed, as do submissions of 0.1.0 and 0.2.0."""
    if isinstance(sent, Submission) and not sent.source:
        submitted = Submitted(sent.filename, _program_files(sent))
    else:
        submitted = read_upload(sent.filename, bytes(sent.source))
    unread = tuple(map(Message, sent.unread))
    return replace(submitted, entry=sent.entry or submitted.entry, unread=unread)


def handin_of(sent: SentProgram) -> HandIn:
    note = Message(sent.entry_note) if sent.entry_note else ""
    return HandIn("", submitted=submitted_of(sent), language=sent.language, entry_note=note)


def packed_program(submission: Submission) -> bytes:
    """As one file that names its entry point, and is called `submission.filename`."""
    if submission.filename.endswith(".zip"):
        submitted = submitted_of(submission)
        return zipped(submitted.files, submitted.entry)
    return bytes(submission.source) or _program_files(submission)[submission.filename]


def with_files(
    submissions: QuerySet[Submission], whole: Collection[int]
) -> Iterator[tuple[Submission, dict[str, bytes]]]:
    """Each with its program read, in two queries that hold little in memory.

    Those in `whole` come with their files as they were sent, unless the program has them all.
    """
    rows = SubmissionFile.objects.filter(submission__in=submissions).select_related("content")
    rows = rows.filter(Q(as_sent=False) | Q(submission__in=whole)).order_by("submission_id", "pk")
    groups = groupby(rows.iterator(100), lambda row: row.submission_id)
    number, files = 0, list[SubmissionFile]()
    for each in submissions.order_by("pk").iterator(100):
        while number < each.pk and (group := next(groups, None)):
            number, files = group[0], list(group[1])
        own = files if number == each.pk else []
        if not (own or each.source):
            continue  # it came, or was restored, between the two queries
        program = [row for row in own if not row.as_sent]
        each.program_files = program  # type: ignore[attr-defined]
        sent = [row for row in own if row.as_sent]
        is_more = {row.content_id for row in sent} - {row.content_id for row in program}
        yield each, {row.path: zlib.decompress(row.content.data) for row in sent if is_more}


def _program_files(submission: Submission) -> dict[str, bytes]:
    prefetch_related_objects([submission], PROGRAMS)  # unless its query has
    rows = submission.program_files  # type: ignore[attr-defined]
    return {row.path: zlib.decompress(row.content.data) for row in rows}


def _content(data: bytes) -> Content:
    return Content(hashlib.sha256(data).hexdigest(), len(data), zlib.compress(data, 3))


def _storable(path: str) -> str:
    return path.replace("\0", "")  # PostgreSQL cannot store NUL


def _left_out(words: str, paths: list[str]) -> list[Message]:
    fields = {"size": limits.KEPT_BYTES >> 20, "count": limits.KEPT_FILES}
    return (
        [Message.of(lambda: _(words).format(names=listed(paths, MOST_NAMED), **fields))]
        if paths
        else []
    )
