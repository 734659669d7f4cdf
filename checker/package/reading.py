"""What the readers of both format versions need to know of a package to read its test data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from checker.package.comparison import parse_comparison
from checker.package.files import fault
from checker.package.settings import Settings
from sokol_i18n import _


@dataclass(frozen=True)
class Reading:
    root: Path
    constants: Mapping[str, str]
    settings: Settings
    scoring: bool
    default_validator: bool
    complete: bool  # every input must have its answer
    warnings: list[str] = field(default_factory=list)  # the readers add to it

    def is_graded(self, case: str) -> bool:
        return case not in self.settings.open and case not in self.settings.unscored

    def check_comparison(self, file: str, key: str, args: tuple[str, ...]) -> None:
        try:
            if self.default_validator:
                parse_comparison(args)
        except ValueError as error:
            raise fault(self.root, file, f"{key}: {error}") from None

    def check_answer(self, name: str, present: bool) -> None:
        if self.complete and not present:
            advice = _(
                "is missing. Every input needs an answer file; `sokol generate` writes them."
            )
            raise fault(self.root, f"data/{name}.ans", advice)
