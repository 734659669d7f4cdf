accepted/reference.{py,go}:
  model_solution: true
  score: [96.0, 100.0]
accepted/annealing.go:
  score: [80.0, 95.0]
accepted/descent.go:
  score: [70.0, 92.0]
accepted/genetic.go:
  score: [52.0, 80.0]
accepted/no_crossover.go:
  score: [25.0, 52.0]
accepted/baseline.py:
  score: 0.0
wrong_answer/over_budget.py:
  secret/05-four-gates:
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
