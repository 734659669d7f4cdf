"""Rejudging and rescoring, each with a preview."""
