"""Splits a platform's export, or a folder, into one hand-in for each student."""
