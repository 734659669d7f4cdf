"""The one way in which the sandbox itself fails."""


class SandboxError(Exception):
    """The sandbox could not start or broke. Never the program's fault; the message has the fix."""
