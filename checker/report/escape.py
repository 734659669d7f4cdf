"""Keeps a user's text from acting on a terminal."""

_HARMLESS = "\n\t\N{NO-BREAK SPACE}"  # Russian groups digits with the last of these


def visible(text: str) -> str:
    """The text with control and invisible characters spelled out; line ends and tabs stay."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in _HARMLESS else ascii(c)[1:-1] for c in text)
