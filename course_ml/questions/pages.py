"""`ml.practice` and `ml.quiz`: pages that mark themselves, and so need no kernel once shown."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np
from markupsafe import Markup

from ..markup import MARKDOWN, html_templates
from .multiple_choice import CONCEPTS, Question, read_questions
from .problems import KINDS
from .working import LETTERS, Work, n

BATCH = 6  # the problems that one run of a practice cell sends to the page
TEMPLATES = html_templates("course_ml.questions")
TEMPLATES.filters["n"] = n
TEMPLATES.filters["markdown"] = lru_cache(1024)(lambda text: Markup(MARKDOWN.render(text)))
TEMPLATES.filters["inline"] = lru_cache(1024)(lambda text: Markup(MARKDOWN.renderInline(text)))


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(template).render(values)


@dataclass(frozen=True)
class Practice:
    problems: list[Work]

    def __repr__(self) -> str:
        return f"[Practice: {self.problems[0].title}]"

    def _repr_html_(self) -> str:
        return render("practice.html", problems=self.problems)


def practice(name: str | None = None, seed: int | None = None) -> Practice | None:
    """A by-hand problem with fresh numbers, checked step by step. With no name, list the kinds.

    The same `seed` gives the same numbers again, for a class that works on one problem together.
    """
    if not isinstance(name, str) or name not in KINDS:
        unknown = "" if name is None else "No kind of problem has that name. "
        print(f'{unknown}Give one of these names in quotes, as in ml.practice("k_means").\n')
        for known, kind in KINDS.items():
            print(f"Lesson {kind.lesson:02}   {known:<20}{kind.title}")
        return None
    rng = np.random.default_rng(seed)
    return Practice([KINDS[name].problem(rng) for _ in range(BATCH)])


@dataclass(frozen=True)
class Quiz:
    questions: list[Question]

    def __repr__(self) -> str:
        return f"[Quiz: lesson {self.questions[0].lesson:02}]"

    def _repr_html_(self) -> str:
        return render("quiz.html", questions=self.questions, letters=LETTERS)

    def slide(self, number: int) -> Work:
        """One question, counted from 1, in two steps: with its options, and then its answer."""
        if not 1 <= number <= len(self.questions):
            raise ValueError(f"This quiz has the questions 1 to {len(self.questions)}.")
        question = self.questions[number - 1]
        letter, right = question.answer()
        options = [f"**{a}.** {option.text}" for a, option in zip(LETTERS, question.options)]
        asked = "<br>".join([question.text, *options])
        steps = [("question", asked), ("answer", f"**{letter}. {right.text}.** {right.why}")]
        return Work(f"lesson {question.lesson:02}, question {number}", steps=steps)


def quiz(lesson: str | int | None = None) -> Quiz:
    """A lesson's concept questions, marked at once. Give its number or its name, such as "01"."""
    path = CONCEPTS / f"{str(lesson).partition('_')[0]:0>2}.toml"
    if path not in (paths := sorted(CONCEPTS.glob("*.toml"))):
        known = f"{paths[0].stem} to {paths[-1].stem}"
        raise ValueError(f'Give a lesson from {known}, as in ml.quiz("01"), and not {lesson!r}.')
    # Each question's own text fixes its order, so that a slide and the notebook agree.
    return Quiz([question.shuffled(Random(question.text)) for question in read_questions([path])])
