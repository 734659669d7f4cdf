accepted/reference.{py,go}:
  model_solution: true
wrong_answer/standing_start*.py:
  secret/01-sokol: {required: [WA]}
wrong_answer/no_wrap.py:
  secret/04-sokol-out-of-hairpin: {required: [WA]}
  secret/14-weak-brakes: {required: [WA]}
wrong_answer/one_lap.py:
  sample: {permitted: [AC]}
  secret/13-weak-engine: {required: [WA]}
wrong_answer/no_braking.py:
  secret/01-sokol: {required: [WA]}
wrong_answer/open_line.py:
  secret/06-triangle: {required: [WA]}
run_time_error/straight_division.py:
  secret/11-straights: {required: [RTE]}
