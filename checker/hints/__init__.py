"""Tells a student the cause of a failure or of a poor score. A wrong hint is worse than none.

`explain.Hints` has three sources, and its hints never change a verdict.

Common mistakes, on any package. For each kind of failure it takes one case, the smallest that
the student may see, and tries the rules that `common_mistakes` lists. These need evidence from
the run: a printed list is named only if the output is an answer without its brackets.
`slips_in_code` adds the few mistakes that the source alone shows beyond doubt.

The package's known mistakes. A package keeps wrong solutions, each with a sentence on its mistake.
`known_mistakes` runs them on the cases where the submission failed, and gives the sentence of the
one that fails in the same way, if the likeness is too close to be chance.

The search. `diagnosis` reads the trace of a scored program by the rules of thumb for annealing.

On a secret case, a common mistake is named only if the verdict and the source show it. A known
mistake is one of the package's fixed sentences. Traces are read only on the cases that are shown.
"""
