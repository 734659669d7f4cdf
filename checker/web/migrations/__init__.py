"""The steps that bring any earlier database up to date."""
