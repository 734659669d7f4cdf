"""With no sandbox, gives the fair clock and a seed to an interpreter that the program starts."""

import os
import sys

sys.path.insert(0, os.path.abspath(os.path.join(__file__, *[os.pardir] * 5)))
from sandbox.engines.unprotected import launcher

del sys.path[0]
launcher.install().start()
