"""Tells a student the cause of a failure."""
