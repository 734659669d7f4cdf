"""Prints one input of racingline: `generate.py SEED TRACK CAR BUDGET [OPTION…]`."""

from reference.race import generate_race

print(generate_race("budget"))
