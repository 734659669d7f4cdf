"""The part of a package that students may have."""

import re

import yaml

from checker.author.export.files import Contents, open_case_files, time_limit_files, under
from checker.errors import InputError
from checker.package.documents import dump
from checker.package.model import Problem, clean
from checker.package.settings import SETTINGS_FILE
from sokol_i18n import _

# All that is needed to read the statement and to judge the samples. Besides these, only the open
# cases are handed out.
PUBLIC = (
    *("problem.yaml", "problem.pdf", "statement", "problem_statement", "attachments", "include"),
    *("data/sample", "data/test_group.yaml", "data/testdata.yaml"),
    *("output_validator", "output_validators", "python_validator", "output_visualizer"),
)
# Legacy packages keep their editorial beside the statement, and notes on cases in `.desc`.
PRIVATE = re.compile(r"(?i)\w*statement/(.*/)?(solution|editorial).*\.(tex|md|pdf)|data/.*\.desc")


def handout(problem: Problem, contents: Contents, legacy: bool) -> Contents:
    """It has no submissions to derive a time limit from, so it states one."""
    if not problem.samples:
        words = _("{name} has no samples to hand out. Add some to data/sample.")
        raise InputError(words.format(name=problem.name))
    assert problem.limits.time_s
    wanted = (*PUBLIC, *_open_case_paths(problem))
    public = {
        n: data for n, data in contents.items() if under(n, *wanted) and not PRIVATE.fullmatch(n)
    }
    if legacy:
        public |= time_limit_files(problem.limits.time_s)
    else:
        metadata = yaml.safe_load(clean(public["problem.yaml"]))
        metadata["limits"] = (metadata.get("limits") or {}) | {"time_limit": problem.limits.time_s}
        public |= {"problem.yaml": dump(metadata)} | open_case_files(problem)
    settings = problem.settings.model_dump(
        mode="json",
        include={"summary": True, "open": True, "time_advice": True, "score": {"rule", "knee"}},
        exclude_defaults=True,
    )
    return public | {SETTINGS_FILE: dump(settings | {"handout": True})}


def _open_case_paths(problem: Problem) -> list[str]:
    """Their data, and the legacy version's settings for the groups above them."""
    paths = []
    for case in problem.open_cases:
        paths += [f"data/{case.name}.{suffix}" for suffix in ("in", "ans", "files", "hint")]
        folders = case.name.split("/")[:-1]
        paths += [f"data/{'/'.join(folders[: n + 1])}/testdata.yaml" for n in range(len(folders))]
    return paths
