"""How a scored package turns a cost into a share of a case's points, as `sokol.yaml` declares."""

from typing import Annotated, Literal

from pydantic import Field

from checker.package.kit.sokol_score import share
from checker.package.schemas.fields import Keys, Number, Translations


class Level(Keys):
    """A well-known method and the score that it earns, by which a result is put into words."""

    name: Translations  # it completes "Better than …"
    score: Annotated[Number, Field(ge=0, le=100)]
    submission: str  # the kept submission that follows the method, relative to `submissions/`


class ScoreRule(Keys):
    rule: Literal["linear", "log"] = "linear"
    # Under the `log` rule, the part of the gap below which progress counts about linearly.
    knee: Annotated[Number, Field(gt=0, le=1000)] = 0.002
    levels: tuple[Level, ...] = ()

    @property
    def log_knee(self) -> float:
        """The rule as one number, as validators get it: 0 stands for `linear`."""
        return self.knee if self.rule == "log" else 0.0

    def share(self, cost: float, baseline: float, best: float) -> float:
        """From 0 at the baseline's cost or above, to 1 at the best known cost or below."""
        return share(cost, baseline, best, self.log_knee)

    def level_passed(self, score: float) -> Level | None:
        """The highest level that a score out of 100 is above."""
        passed = (level for level in self.levels if score > level.score)
        return max(passed, key=lambda level: level.score, default=None)
