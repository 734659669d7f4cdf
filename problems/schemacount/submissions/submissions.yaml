accepted/reference.{py,go}:
  model_solution: true
wrong_answer/delta_*.py:
  secret/02-length-two: {required: [WA]}
wrong_answer/l_cuts.py:
  secret/06-certain-crossover: {required: [WA]}
wrong_answer/linear_mutation.py:
  secret/08-heavy-mutation: {required: [WA]}
wrong_answer/int32_sums.go:
  sample: {permitted: [AC]}
  secret/12-large-fitness: {required: [WA]}
wrong_answer/signed_mask.go:
  secret/14-length-63: {permitted: [AC]}
  secret/15-length-64: {required: [WA]}
wrong_answer/no_match_nan.go:
  secret/04-few-matches: {required: [WA]}
run_time_error/no_match_division.py:
  secret/04-few-matches: {required: [RTE]}
