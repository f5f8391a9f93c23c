"""Concept questions, each with one right option and a reason for every option."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from ..exercises.records import AuthorError
from .working import LETTERS

CONCEPTS = Path(__file__).with_name("concepts")


class Option(NamedTuple):
    text: str
    why: str
    right: bool


class Question(NamedTuple):
    lesson: int
    text: str
    options: list[Option]

    def shuffled(self, rng: Random) -> "Question":
        return self._replace(options=rng.sample(self.options, len(self.options)))

    def answer(self) -> tuple[str, Option]:
        """The right option, with its letter."""
        return next((a, option) for a, option in zip(LETTERS, self.options) if option.right)


def read_questions(paths: Iterable[Path]) -> list[Question]:
    questions = []
    for path in sorted(paths):
        try:
            found = tomllib.loads(path.read_text(encoding="utf-8-sig"))
            questions += [question_from(found["lesson"], entry) for entry in found["question"]]
        except KeyError as error:
            raise AuthorError(f"{path}: {error} is missing. See docs/exams.md.") from None
        except (ValueError, TypeError) as error:
            raise AuthorError(f"{path}: {error}") from None
    return questions


def question_from(lesson: Any, entry: dict[str, Any]) -> Question:
    pairs = [entry["right"], *entry["wrong"]]
    if not all(isinstance(pair, list) and [*map(type, pair)] == [str, str] for pair in pairs):
        raise ValueError(f'Each option is ["its text", "its reason"], in: {entry["ask"]}')
    if len(pairs) < 2 or len({text for text, _ in pairs}) < len(pairs):
        raise ValueError(f"There must be two or more options, all different, in: {entry['ask']}")
    options = [Option(text, why, i == 0) for i, (text, why) in enumerate(pairs)]
    return Question(int(lesson), str(entry["ask"]), options)
