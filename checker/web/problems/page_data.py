"""Takes from a package what the pages show of it."""

from checker.author.private import can_make_private
from checker.package import model
from checker.package.programs import templates
from checker.package.published import published_cases, read_salt
from checker.package.starter import starter_data
from checker.report.statement.assemble import statement_files
from checker.web.models import Attachment, Package
from sandbox.languages import LANGUAGES


def fill_in_page_data(package: Package, problem: model.Problem) -> list[Attachment]:
    """Fills in the package's own columns, returns its files for students, and saves nothing."""
    package.titles = dict(problem.titles)
    package.languages = list(problem.languages or (each.package_codes[0] for each in LANGUAGES))
    package.scoring = problem.scoring
    package.memory_mib, package.code_kib = problem.limits.memory_mib, problem.limits.code_kib
    package.case_count = len(problem.cases)
    package.published_cases = [case.name for case in published_cases(problem) if case.graded]
    package.salt = read_salt(problem.root)
    package.can_salt = can_make_private(problem)

    files = starter_data(problem)
    for language, code in templates(problem).items():
        files |= {f"starter/{language}/{name}": data for name, data in code.items()}
    files |= {
        p.name: p.read_bytes() for p in statement_files(problem).values() if p.suffix == ".pdf"
    }
    return [Attachment(package=package, name=name, data=data) for name, data in files.items()]
