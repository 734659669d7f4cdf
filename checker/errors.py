"""The error that every face shows as a plain message."""


class InputError(Exception):
    """The user gave something unusable. The message names the cause and the fix."""
