generator: generate.py
search: search.py
cases:
  secret/1: [6]
  secret/2: [7]
score:
  rule: linear
