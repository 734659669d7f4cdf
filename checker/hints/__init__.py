"""Finds what to tell a student of a failure or a poor score. A wrong hint is worse than none.

So a finding says what was seen, and names a cause only with proof. There are four kinds of proof:

- `outputs` repairs the output, and the real validator accepts it.
- `edits` and `limits` change the source, and the changed program passes.
- `messages` explains what Python, Go or a compiler said, and adds no guess to it.
- `known_mistakes` finds one of the package's wrong solutions that fails in just the same way.

`explain.Hints` is the way in. It leaves failed cases to `failures`, and accepted ones to `scores`.
Findings never change a verdict.
"""
