"""Writes a package for another judge, or for students."""
