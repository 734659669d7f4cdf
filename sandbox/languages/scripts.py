"""A package's own program that comes with `build` and `run` scripts. Never a submission."""

from sandbox.languages.record import Language, shell

SCRIPTS = Language(
    code="scripts",
    title="build and run scripts",
    names=(),
    package_codes=(),
    extensions=(),
    compile=shell(
        # The files arrive as the runner's, and a script may chmod only copies of its own.
        "if [ -f build ]; then\n"
        "cp -R . <tmp>/sources; rm -rf ./*; cp -R <tmp>/sources/. .; ./build >&2; fi\n"
        "[ -f run ] || { echo 'there is no file named run after building' >&2; exit 1; }"
    ),
    run=(*shell('exec <work>/run "$@"'), "run"),
    self_test="",
    packages=("dash",),
    tool="sh",
)
