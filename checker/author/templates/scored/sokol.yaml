summary:
  en: Share jobs between two machines so that the last one ends early.

# These must print the same bytes.
parity: [accepted/reference.py, accepted/reference.go]

# `sokol generate` runs `generators/generate.py SEED ARGS...` for each case.
generator: generate.py
cases:
  secret/01-few: [7, 100]
  secret/02-some: [21, 1000]
  secret/03-largest: [99, 10000]

# For a new input, `generators/search.py SEED < input` prints the best known solution.
search: search.py

# How a cost between the baseline's and the best known becomes points. `log` spreads out the
# scores near the best. `levels` can name well-known methods, for students to measure up to.
score:
  rule: linear

# Cases that students see in full, and that carry no points, such as real data.
open: []

# The arguments for `sokol stress`, smallest inputs first.
stress:
  - [2, 9]
  - [8, 100]

# Shown to a student whose outputs match those of a kept wrong solution.
hints:
  wrong_answer/prints_cost.py:
    en: the cost is printed. Print the machine of each job, and the judge works out the cost.
