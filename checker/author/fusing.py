"""Makes a Go program fuse its multiply-adds, which `GOAMD64=v3` alone does only from Go 1.25."""

from dataclasses import replace
from pathlib import Path

from checker.errors import InputError
from checker.judge.failures import excerpt
from checker.judge.package_program import open_package_program
from checker.package.model import Limits, Problem, Program
from sandbox.pool import Sandbox


def with_fused_products(problem: Problem, program: Program, box: Sandbox) -> Program:
    """InputError if it is no whole Go program."""
    rewriter = Program("fuse.go", {"fuse.go": Path(__file__).with_name("fuse.go").read_bytes()})
    sources = {name: data for name, data in program.files.items() if name.endswith(".go")}
    with open_package_program(replace(problem, limits=Limits()), rewriter, box) as built:
        args = ("<go>/v1", "<tmp>/fused", *sources)
        outcome = built.run(args, files=sources, collect="fused", cwd="<case>")
    if not outcome.succeeded:
        raise InputError(excerpt(outcome.stderr))
    return replace(program, files={**program.files, **outcome.files})
