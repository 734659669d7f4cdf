"""Tools for the author of a problem: new, generate, verify, export, stress."""
