summary:
  en: Find the first step at which a search was at its lowest energy.

# These must print the same bytes. The answers come from accepted/reference.py.
parity: [accepted/reference.py, accepted/reference.go]

# `sokol generate` runs `generators/generate.py SEED ARGS...` for each case.
generator: generate.py
cases:
  secret/01-one-step: [1, 5]
  secret/02-ties: [30, 2]
  secret/03-largest: [1000, 1000000000]
  secret/04-largest-ties: [1000, 9]

# The arguments for `sokol stress`, smallest inputs first.
stress:
  - [2, 1]
  - [5, 3]
  - [50, 1000000000]

# Shown to a student whose outputs match those of a kept wrong solution.
hints:
  wrong_answer/last_of_equals.py:
    en: when the lowest energy occurs twice, the later step is printed. Print the first.
