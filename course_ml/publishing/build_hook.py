"""Hatch runs this before it builds a wheel or an sdist, both of which carry the lessons.

Nothing but Hatch is installed then, so this runs `exercises/script.py` in place of importing it.
"""

import runpy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BlankLessons(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        lessons = sorted(Path(self.root, "notebooks").glob("[0-9][0-9]*.py"))
        script = runpy.run_path(str(Path(self.root, "course_ml/exercises/script.py")))
        answers = [answer for path in lessons for answer in script["answers_in"](path)]
        if answers and Path(self.root, "instructor").is_dir():  # `release` checks its own
            self.app.abort("\n".join(["Blank these answers, or the package holds them.", *answers]))
        self.drafts = TemporaryDirectory()  # which lasts as long as the build
        for path in lessons:
            draft = Path(self.drafts.name, path.name)
            draft.write_bytes(script["student_text"](path).encode())
            for name, file in (script["named_files"](path) | {path.name: draft}).items():
                build_data["force_include"][str(file)] = f"notebooks/{name}"
