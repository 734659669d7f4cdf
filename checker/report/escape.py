"""Keeps a user's text from acting on a terminal."""


def visible(text: str) -> str:
    """The text with control and invisible characters spelled out; line ends and tabs stay."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)
