"""The ways in which the sandbox itself fails."""


class SandboxError(Exception):
    """The sandbox could not start or broke. Never the program's fault; the message has the fix."""


class Unavailable(SandboxError):
    """This kind of sandbox is not to be had on this machine, though another may be."""
