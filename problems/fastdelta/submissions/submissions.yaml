accepted/reference.{py,go}:
  model_solution: true
wrong_answer/touching.py:
  secret/06-touching: {required: [WA]}
wrong_answer/pairs_twice.py:
  secret/01-almaty: {required: [WA]}
  secret/02-almaty-from-hidden: {permitted: [AC]}
wrong_answer/hidden_*:
  secret/07-mostly-hidden: {required: [WA]}
  secret/08-never-hidden: {permitted: [AC]}
time_limit_exceeded/*:
  secret/01-almaty: {permitted: [AC]}
  secret/17-largest: {required: [TLE]}
