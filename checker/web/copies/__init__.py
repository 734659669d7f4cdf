"""Possible copies among a problem's submissions. `checker.course.similarity` finds them."""
