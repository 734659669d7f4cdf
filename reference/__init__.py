"""The models and searches of the course, on numpy."""
