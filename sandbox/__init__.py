"""Runs a program under limits and reports what happened. Knows no verdicts."""
