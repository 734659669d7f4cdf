"""What `sokol verify` checks, by subject, and the words that the checks share."""

from collections.abc import Sequence

from checker.author.package import AuthorPackage
from checker.report.verification import Remark, Severity
from checker.submission.submitted import listed
from sokol_i18n import _


def about_all(files: Sequence[str], message: str, severity: Severity = "fault") -> Remark:
    """One remark that is about the first of these files, and names the rest."""
    return Remark(files[0], message + and_others(files), severity)


def and_others(names: Sequence[str]) -> str:
    if not names[1:]:
        return ""
    return "\n" + _("The same goes for {names}.").format(names=listed(names[1:]))


def unless_salted(package: AuthorPackage) -> Severity:
    """Scores, and the case that defeats a solution, were written down for the unsalted cases."""
    return "warning" if package.salt else "fault"
