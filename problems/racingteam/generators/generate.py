"""Prints one input of racingteam: `generate.py SEED TRACK CAR ROUNDS CARS [OPTION…]`."""

from reference.race import generate_race

print(generate_race("rounds", "cars"))
