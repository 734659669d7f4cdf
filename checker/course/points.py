"""The one rule by which `sokol grade` and the server give points."""

from checker.judge.result import Result, Verdict

FULL = 100.0


def points(result: Result, partial: bool) -> float:
    """A scored problem's score; otherwise all or nothing, or the share of secret cases passed.

    A case that did not run counts as failed, so judge with `give_up=False` for `partial`.
    """
    if result.verdict in (Verdict.CE, Verdict.JE):
        return 0.0
    if result.score is not None:
        return result.score
    if result.verdict is Verdict.AC:
        return FULL
    secret = [case.verdict for case in result.cases if case.name.startswith("secret/")]
    if not (partial and secret):
        return 0.0
    # Samples run first, so once a secret case has run, all that were skipped are secret too.
    return FULL * secret.count(Verdict.AC) / (len(secret) + result.skipped)
