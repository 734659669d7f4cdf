"""Answers what no command does. It runs in a process of its own, and never in the notebook's."""

import json
import os
import sys
from base64 import b64encode
from dataclasses import replace

from markupsafe import Markup

from checker.errors import InputError
from checker.judge.pictures import pictures
from checker.judge.result import Verdict
from checker.judge.single import find_case, run_case, run_input
from checker.package.catalogue import locate
from checker.package.model import Case, Problem, Program
from checker.package.read import read_problem
from checker.report.escape import visible
from checker.report.feedback import case_view
from checker.report.html import data_url
from checker.report.text import cost_words
from checker.report.words import case_words
from sandbox.errors import SandboxError
from sandbox.pool import open_sandbox
from sokol_i18n import _

PRINTER = b"import sys\nsys.stdout.buffer.write(open('output.txt', 'rb').read())\n"


def case_input(problem: Problem, case: str | None) -> dict[str, object]:
    return {"input": _visible_case(problem, case).read_input().decode(errors="replace")}


def evaluate(
    problem: Problem, case: str | None, output: str, own_input: str | None
) -> dict[str, object]:
    """The output comes from a program, so that an interactive validator can judge it too."""
    printed = output.removesuffix("\n").encode(errors="replace") + b"\n"
    printer = Program("main.py", {"main.py": PRINTER, "output.txt": printed}, entrypoint="main.py")
    roomy = replace(problem.limits, code_kib=len(printed) // 1024 + 2)
    problem = replace(problem, limits=roomy, languages=None, included={})
    with open_sandbox(os.environ.get("SOKOL_SANDBOX") or "auto") as box:
        if own_input is None:
            (result,) = run_case(problem, printer, box, _visible_case(problem, case)).cases
        elif problem.scoring:
            (result,) = run_input(problem, printer, box, own_input.encode()).cases
            if result.verdict is Verdict.AC and result.objective is None and result.message:
                raise InputError(result.message)  # the validator could not read the input
            answer = b"" if problem.interactive else printed
            problem = replace(problem, cases=(Case(result.name, own_input.encode(), answer),))
        else:
            words = _("{name} is not scored, so an output is judged only on one of its cases.")
            raise InputError(words.format(name=problem.name))
        if result.verdict is Verdict.JE:
            raise InputError(result.message)
        drawn = pictures(problem, printer, [result], box)
    view = case_view(result)
    headline = case_words(view) if view.objective is None else cost_words(view)
    html = Markup("<p><b>{}</b>: {}</p>").format(view.name, headline)
    html += Markup("<pre>{}</pre>").format(visible(view.message)) if view.message else ""
    for picture in drawn:
        html += Markup('<img style="max-width: 100%" src="{}">').format(data_url(picture))
    return {
        "valid": result.verdict is Verdict.AC,
        "cost": view.objective,
        "baseline": view.baseline,
        "best": view.best,
        "message": view.message,
        "picture": b64encode(drawn[0].data).decode() if drawn else None,
        "html": html,
    }


def _visible_case(problem: Problem, name: str | None) -> Case:
    if not (cases := (*problem.open_cases, *problem.samples)):
        raise InputError(_("{name} has no open case and no sample.").format(name=problem.name))
    return find_case(replace(problem, cases=cases), name)


def main() -> None:
    request = json.load(sys.stdin)
    try:
        problem = read_problem(locate(request.pop("problem")))
        answer = evaluate if sys.argv[1] == "evaluate" else case_input
        print(json.dumps(answer(problem, **request)))
    except (InputError, SandboxError, OSError) as error:
        sys.exit(visible(str(error)))


if __name__ == "__main__":
    main()
