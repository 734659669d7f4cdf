accepted/reference.{py,go}:
  model_solution: true
  score: [78.0, 97.0]
accepted/annealing.go:
  score: [46.0, 62.0]
accepted/descent.go:
  score: [25.0, 46.0]
accepted/baseline.go:
  score: 0.0
wrong_answer/from_zero.py:
  secret/01-kazakhstan:
    required: [WA]
    message: "is '0'"
wrong_answer/returns_home.py:
  secret/01-kazakhstan:
    required: [WA]
    message: printed again at the end
wrong_answer/prints_names.py:
  secret/01-kazakhstan:
    required: [WA]
    message: expected an integer
wrong_answer/two_point_crossover.py:
  secret/01-kazakhstan:
    required: [WA]
    message: printed twice
wrong_answer/swap_loses_a_town.py:
  secret/01-kazakhstan:
    required: [WA]
    message: printed twice
