"""Shows a problem's statement in a terminal or on a page."""
