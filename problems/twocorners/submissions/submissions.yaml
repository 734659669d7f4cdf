accepted/reference.{py,go}:
  model_solution: true
wrong_answer/greedy.py:
  secret/08-dominoes: {required: [WA]}
wrong_answer/touching.py:
  secret/07-four-on-a-point: {required: [WA]}
wrong_answer/no_undo.py:
  secret/08-dominoes: {required: [WA]}
wrong_answer/choice_numbers.py:
  secret/04-handful: {required: [WA]}
time_limit_exceeded/backtracking.py:
  sample: {permitted: [AC]}
