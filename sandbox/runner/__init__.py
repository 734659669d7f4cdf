"""The part that runs inside the sandbox, as its first process.

The host sends these modules over the stream at each start. They import as little as they can,
because every container pays for it and every Python case is forked from this process.
Under bubblewrap they run on the system's Python, which on Ubuntu 22.04 is 3.10.
"""
