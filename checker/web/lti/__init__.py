"""Sokol as a tool inside Moodle or another learning platform, by LTI 1.3.

A *platform* is registered once for the server. Each of its courses is then *connected* to a course
here. A *launch* is the signed message with which the platform sends a person over. django-lti keeps
the keys and registrations, and PyLTI1p3 under it speaks the protocol.
"""
