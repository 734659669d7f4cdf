"""Many submissions at once: hand-ins, grades, similarity."""
