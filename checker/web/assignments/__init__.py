"""Assignments, deadlines and extensions."""
