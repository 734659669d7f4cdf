"""Finds programs that may be copies, for `grade` and the server.

A flag is a reason for a person to read both programs. It proves nothing and changes no points.
"""
