"""Courses, their members and roles, and the record of changes."""
