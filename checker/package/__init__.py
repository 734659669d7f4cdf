"""Reads a problem package, of either format version, into one model."""
