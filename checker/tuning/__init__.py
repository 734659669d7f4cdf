"""Helps a student improve a search: compare, tune, named numbers and the history of runs."""
