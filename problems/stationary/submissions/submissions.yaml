accepted/reference.{py,go}:
  model_solution: true
wrong_answer/no_degree.py:
  secret/05-flat-star: {required: [WA]}
  secret/07-hypercube: {permitted: [AC]}
wrong_answer/whole_graph.py:
  secret/09-island: {required: [WA]}
wrong_answer/ignores_start.py:
  secret/04-lone-start: {required: [WA]}
wrong_answer/simulation.py:
  secret/06-small-graph: {required: [WA]}
wrong_answer/iteration.go:
  sample: {permitted: [AC]}
  secret/16-two-wells: {required: [WA]}
run_time_error/overflow.py:
  secret/11-low-energies: {required: [RTE]}
  secret/12-high-energies: {required: [RTE]}
run_time_error/global_minimum.py:
  secret/10-deep-island: {required: [RTE]}
run_time_error/recursion.py:
  secret/19-corridor: {required: [RTE]}
