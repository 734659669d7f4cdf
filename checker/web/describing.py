"""Takes from a package what the pages need."""

import functools
import hashlib

from checker.package import model
from checker.package.catalogue import BUNDLED
from checker.package.overview import translated
from checker.package.programs import templates
from checker.package.settings import read_settings
from checker.package.starter import starter_data
from checker.report.statement.assemble import statement_files, statement_html
from checker.web.models import Attachment, Package, Statement
from sandbox.languages import LANGUAGES


def describe(package: Package, problem: model.Problem) -> tuple[list[Statement], list[Attachment]]:
    """Fills in the package's own columns, and saves nothing."""
    settings = read_settings(problem)
    secret = [case for case in problem.cases if case.name.startswith("secret/")]
    package.titles = dict(problem.titles)
    texts = filter(None, (*settings.hints.values(), settings.time_advice))
    package.hints = {translated(text, "en"): text for text in texts}
    package.languages = [
        language.code
        for language in LANGUAGES
        if not problem.languages
        or language.code in (c.removesuffix("numpy") for c in problem.languages)
    ]
    package.scoring = problem.scoring
    package.memory_mib, package.code_kib = problem.limits.memory_mib, problem.limits.code_kib
    package.case_count = len(problem.cases)
    package.open_cases = [case.name for case in problem.cases if case.full_feedback]
    package.published_cases = [c.name for c in secret if _digest(c.read_input()) in _published()]
    package.can_salt = any(name.startswith("secret/") for name in settings.cases)

    files, statements = starter_data(problem), []
    for language, code in templates(problem).items():
        files |= {f"starter/{language}/{name}": data for name, data in code.items()}
    for language, path in statement_files(problem).items():
        if path.suffix == ".pdf":
            files[path.name] = path.read_bytes()
        else:
            html = statement_html(problem, language)
            statements.append(Statement(package=package, language=language, html=html))
    return statements, [Attachment(package=package, name=n, data=d) for n, d in files.items()]


@functools.cache
def _published() -> frozenset[bytes]:
    """By content, since a bundled problem may come back as an upload under any name."""
    return frozenset(_digest(model.clean(path)) for path in BUNDLED.glob("*/data/secret/**/*.in"))


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()
