"""The ways in which the sandbox itself fails."""

from sokol_i18n import _


class SandboxError(Exception):
    """The sandbox could not start or broke. Never the program's fault; the message has the fix."""


class Unavailable(SandboxError):
    """This kind of sandbox cannot start on this machine, though another kind may."""


class MissingToolchain(SandboxError):
    """The sandbox uses this machine's compilers, and the one for a language is not installed."""


def too_busy(cpu_s: float, wall_s: float) -> SandboxError:
    words = _(
        "The machine is too busy to judge: a program got {cpu:.1f} s of processor time in "
        "{wall:.0f} s. Stop other work, or lower --jobs."
    )
    return SandboxError(words.format(cpu=cpu_s, wall=wall_s))
