"""Builds and runs programs through the sandbox alone, with no problem and no verdict."""

from contextlib import contextmanager

from sandbox.build import Source
from sandbox.languages import PYTHON, language_of
from sandbox.records import Run, RunLimits

LIMITS = RunLimits(20, 1024, 1)


def source_of(files, language=None):
    """The first file is the entry point."""
    files = {name: text.encode() for name, text in files.items()}
    entry = next(iter(files))
    return Source(language or language_of(entry, files[entry]), files, entry)


@contextmanager
def built(box, files, language=None):
    """Gives a function from arguments and the fields of a Run to its Outcome."""
    source = source_of(files, language)
    with box.slot(("running", source.libraries)) as slot:
        build = box.build(slot, source, 120, 2048)
        assert build.outcome.succeeded, build.outcome.stderr.decode()
        build.install(slot)

        def run(*args, limits=LIMITS, prefix=(), **fields):
            """The prefix is a command that starts the program. Warm Python can have none."""
            argv = (*(() if source.language is PYTHON else prefix), *build.argv(), *args)
            return slot.run(Run(argv, limits, reads_real_clock=source.reads_real_clock, **fields))

        yield run


def printed(outcome):
    assert outcome.succeeded, (outcome.stopped, outcome.status, outcome.stderr.decode())
    return outcome.stdout.decode().strip()


def output_of(box, files, language=None, **fields):
    with built(box, files, language) as run:
        return printed(run(**fields))
