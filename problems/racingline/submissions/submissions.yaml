accepted/reference.{py,go}:
  model_solution: true
  score: [82.0, 97.0]
accepted/annealing.go:
  score: [28.0, 48.0]
accepted/descent.go:
  score: [18.0, 38.0]
accepted/genetic.go:
  score: [12.0, 32.0]
accepted/no_crossover.go:
  score: [5.0, 24.0]
accepted/baseline.py:
  score: 0.0
wrong_answer/over_budget.py:
  secret/01-sokol:
    required: [WA]
    message: past the budget
wrong_answer/off_the_road.py:
  secret/01-sokol:
    required: [WA]
    message: letters from a to u
wrong_answer/prints_result.py:
  secret/01-sokol:
    required: [WA]
    message: line 22 has
wrong_answer/always_74.py:
  secret/01-sokol:
    permitted: [AC]
  secret/10-largest:
    required: [WA]
    message: expected G = 200
