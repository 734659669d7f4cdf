"""`--sandbox none`: programs are measured and stopped at their limits, and nothing is protected.

It is the same code on Windows, macOS and Linux, and needs only Python. There is no runner: a slot
is a temporary folder, and each run is an ordinary child process that psutil watches.
"""
