"""The articles' experiments. Each is a module with `Settings` and `run(settings, cores)`."""

NAMES = (
    "labels",
    "keyboard",
    "boltzmann",
    "escape",
    "cooling",
    "hastings",
    "racing",
    "schema",
    "royalroad",
)
