"""Starts Python's usual generators from the run's seed. A program's own seeding still works.

The global generators of `random`, numpy and numba start as `seed(SOKOL_SEED)` starts them. Any
other that would have asked the system for a seed gets the next of a sequence.
"""

import os
import sys

from sandbox.runner import on_import

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Seeds:
    def __init__(self) -> None:
        self._seed = self._sequence = self._drawn = 0
        self._adjusted: dict[str, Any] = {}
        on_import.call("random", self._adjust_random)
        on_import.call("numpy.random", self._adjust_numpy)
        on_import.call("numba", lambda numba: self._keep("numba", numba))

    def start(self, seed: int) -> None:
        self._seed, self._sequence, self._drawn = seed, seed, 0
        for name, module in self._adjusted.items():
            self._keep(name, module)
        if sys.platform != "win32":
            os.register_at_fork(before=self._next, after_in_child=self._branch)

    def _next(self, _bits: int = 0) -> int:
        self._drawn += 1
        return self._sequence << 64 | 1 << 63 | self._drawn

    def _branch(self) -> None:
        """Each forked process has a sequence of its own, and `random` starts afresh in it."""
        self._sequence, self._drawn = self._next(), 0
        if "random" in self._adjusted:
            self._adjusted["random"].seed()

    def _keep(self, name: str, module: "Any") -> None:
        """Seed the module's global generator, now and at each start."""
        self._adjusted[name] = module
        if name == "numba":  # compiled code has generators of its own
            helpers = module._helperlib
            helpers.rnd_seed(helpers.rnd_get_py_state_ptr(), self._seed)
            helpers.rnd_seed(helpers.rnd_get_np_state_ptr(), self._seed)
        else:
            module.seed(self._seed)

    def _adjust_random(self, random: "Any") -> None:
        real_seed, next_seed = random.Random.seed, self._next

        def seed(self: "Any", a: "Any" = None, version: int = 2) -> None:
            real_seed(self, next_seed() if a is None else a, version)

        random.Random.seed = seed
        random.seed = random._inst.seed
        if sys.platform != "win32":  # after the module's own hook, which asks the system
            os.register_at_fork(after_in_child=self._branch)
        self._keep("random", random)

    def _adjust_numpy(self, random: "Any") -> None:
        random.bit_generator.randbits = self._next  # where every unseeded generator gets its seed
        self._keep("numpy.random", random)
