"""Runs a submission on a problem and gives verdicts and scores."""
