"""Reads students' programs: a file, folder, zip or notebook, and finds the entry point."""
