accepted/reference.{py,go}:
  model_solution: true
  score: [72.0, 97.0]
accepted/annealing.go:
  score: [45.0, 66.0]
accepted/descent.go:
  score: [30.0, 48.0]
accepted/baseline.py:
  score: 0.0
wrong_answer/letter_numbers.py:
  secret/01-war-and-peace:
    required: [WA]
    message: not one of the input's letters
wrong_answer/no_spaces.py:
  secret/01-war-and-peace:
    required: [WA]
    message: whitespace between
