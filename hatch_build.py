"""Compiles the translations whenever Sokol is installed or packed."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from sokol_i18n.catalogues import compile_catalogues

        compile_catalogues()
