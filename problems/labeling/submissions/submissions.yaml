accepted/reference.{py,go}:
  model_solution: true
  score: [84.0, 97.0]
accepted/annealing.go:
  score: [66.0, 88.0]
accepted/annealing.py:
  score: [25.0, 42.0]
accepted/descent.go:
  score: [0.0, 18.0]
accepted/baseline.go:
  score: 0.0
wrong_answer/states_from_one.py:
  sample/2:
    required: [WA]
    message: "state 1 is '5'"
  secret/01-almaty:
    required: [WA]
    message: "is '5'"
wrong_answer/no_spaces.py:
  secret/01-almaty:
    required: [WA]
    message: whitespace between states
