summary:
  en: Find a hidden number in twenty guesses.

# These must send the same lines.
parity: [accepted/reference.py, accepted/reference.go]

# `sokol generate` runs `generators/generate.py SEED ARGS...` for each case. Only the validator
# sees the input, and the answer files are empty.
generator: generate.py
cases:
  secret/01-one: [1, any]
  secret/02-last: [1000, last]
  secret/03-largest: [1000000, any]
  secret/04-largest-last: [1000000, last]

# The arguments for `sokol stress`, smallest inputs first.
stress:
  - [2, any]
  - [30, any]
  - [1000000, any]

# Shown to a student whose results match those of a kept wrong solution.
hints:
  wrong_answer/never_last.py:
    en: n itself is never guessed. It can be the hidden number.
