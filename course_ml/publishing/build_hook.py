"""Hatch runs this before it builds a wheel or an sdist, both of which carry the lessons.

Nothing but Hatch is installed then, so this reads the lessons as plain text.
"""

import re
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

MARKER = re.compile(r"(?:\n# Exercise: |\*\*Your answer \()(\w+)")
BLANK = re.compile(r"(\n    return \.\.\.|\n\w+ = \.\.\.|in place of this sentence\.\*)\s*\Z")


class BlankLessons(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        answered = [
            f"{found[1]} in notebooks/{path.name}"
            for path in sorted(Path(self.root, "notebooks").glob("*.py"))
            for cell in path.read_text(encoding="utf-8").split("\n# %%")
            if (found := MARKER.search(cell)) and not BLANK.search(cell)
        ]
        if answered and version != "editable":
            self.app.abort(f"The package would give away answers. Blank {', '.join(answered)}.")
