"""Signing in: passwords, one-time links and tokens."""
