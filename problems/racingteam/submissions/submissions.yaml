accepted/reference.{py,go}:
  model_solution: true
  score: [70.0, 97.0]
accepted/genetic.py:
  score: [33.0, 52.0]
accepted/no_crossover.go:
  score: [36.0, 50.0]
accepted/one_car.go:
  score: [2.0, 15.0]
accepted/baseline.py:
  score: 0.0
wrong_answer/word_a_line.py:
  secret/01-sokol:
    required: [WA]
    message: every line is a round
wrong_answer/always_38.py:
  secret/01-sokol:
    permitted: [AC]
  secret/06-small-team:
    required: [WA]
    message: more words than the team has cars
wrong_answer/extra_round.py:
  secret/01-sokol:
    required: [WA]
    message: line 211 is past the last round
wrong_answer/prints_list.py:
  secret/01-sokol:
    required: [WA]
    message: "line 1 has '[' at position 1"
