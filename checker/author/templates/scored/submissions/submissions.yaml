accepted/reference.{py,go}:
  score: [90, 100]
accepted/baseline.py:
  score: 0
