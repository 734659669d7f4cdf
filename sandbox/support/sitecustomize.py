"""A fresh interpreter imports this before the program, if it is on the PYTHONPATH."""

from sandbox.runner import fair_python

fair_python.install()
fair_python.start_run()
