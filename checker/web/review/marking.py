"""The boxes beside a program. `marks.decisions` stores what is typed into them."""

from collections import Counter
from typing import Any

from django import forms

from checker.judge.points import FULL
from checker.web import limits
from checker.web.courses.access import students_for
from checker.web.marks import decisions
from checker.web.models import Comment, Mark, Membership, Submission, Task
from checker.web.pages.editing import EditForm, PointsField
from sokol_i18n import _

USUAL_COMMENTS = 9  # one for each digit's key


class MarkingForm(EditForm, forms.Form):
    """A mark in each of the assignment's columns, a grade set by hand, and one comment.

    The grade's box starts empty: a copy of the computed grade would stop the final test and later
    work from counting. The comment is that grade's reason, or else the marker's own on the program.
    """

    def __init__(self, by: Membership, task: Task, submission: Submission, data: Any) -> None:
        self._by, self._task, self._submission = by, task, submission
        self._columns = list(task.assignment.columns.all())
        own = Mark.objects.filter(student=submission.student_id)
        self._marks = {mark.column_id: mark for mark in own.filter(column__in=self._columns)}
        self._grade = own.filter(problem=task.problem_id).first()
        fields: dict[str, forms.Field] = {
            column.key: self._box(column.title, column.out_of, self._marks.get(column.pk))
            for column in self._columns
        }
        fields["points"] = self._box(_("Grade by hand"), FULL, self._grade)
        reason = None if fields["points"].disabled else self._grade
        comments = submission.comments.filter(line=Comment.WHOLE, author=by.user_id)
        self.own_comment = None if reason else comments.first()
        written = reason or self.own_comment
        fields["comment"] = forms.CharField(
            label=_("Comment, which the student sees"),
            initial=written.text if written else "",
            required=False,
            max_length=limits.COMMENT_CHARACTERS,
            widget=forms.Textarea({"rows": 2}),
        )
        self._closed = [name for name, field in fields.items() if field.disabled]
        self.base_fields = fields  # type: ignore[misc]  # so that EditForm prepares them
        super().__init__(data)

    def _box(self, title: str, most: float, mark: Mark | None) -> PointsField:
        return PointsField(
            label=f"{title} / {most:g}",
            initial=mark.points if mark else None,
            required=False,
            min_value=0,
            max_value=most,
            disabled=bool(mark and mark.by_instructor and not self._by.is_instructor),
        )

    @property
    def _sets_grade(self) -> bool:
        return self.cleaned_data.get("points") is not None and not self.fields["points"].disabled

    def clean(self) -> None:
        for name in self._closed:  # it may have been open when the page was shown
            if name in self.data and self.data[name] != self.data.get(f"initial-{name}", ""):
                message = _("An instructor decided this, so only an instructor can change it.")
                self.add_error(name, message)
        is_touched = {"points", "comment"} & {*self.changed_data}
        if is_touched and self._sets_grade and self.cleaned_data.get("comment") == "":
            self.add_error("comment", _("Tell the student why you set the grade by hand."))

    def save(self) -> None:
        by, student, given = self._by, self._submission.student_id, self.cleaned_data
        for column in (each for each in self._columns if each.key in self.changed_data):
            points, held = given[column.key], self._marks.get(column.pk)
            text = held.text if held and points is not None else ""
            decisions.set_marks(by, column, {student: (points, text)})
        if not {"points", "comment"} & {*self.changed_data}:
            return
        if self.own_comment:
            decisions.delete_comment(by, self.own_comment)
        if self._sets_grade:
            decisions.set_grade(by, self._task, student, (given["points"], given["comment"]))
            return
        if "points" in self.changed_data:
            decisions.set_grade(by, self._task, student, (None, ""))
            if "comment" not in self.changed_data:  # the reason goes with its grade
                return
        if given["comment"]:
            file = self._submission.filename
            decisions.add_comment(by, self._submission, file, Comment.WHOLE, given["comment"])


def usual_comments(reader: Membership, task: Task) -> list[str]:
    """The commonest on this problem. The oldest is first, so each keeps its key as others come."""
    students = students_for(reader).values("user")
    comments = Comment.objects.filter(
        submission__problem=task.problem_id, submission__student__in=students, line=Comment.WHOLE
    )
    reasons = task.problem.marks.filter(student__in=students)
    written = [row for rows in (comments, reasons) for row in rows.values_list("created", "text")]
    counts = Counter(text for _created, text in sorted(written) if text)
    commonest = dict(counts.most_common(USUAL_COMMENTS))
    return [text for text in counts if text in commonest]
