"""Run the publishing commands, and search what they write for secrets."""

import inspect
import json
import re
import shutil
import zipfile

from click.testing import CliRunner

from course_ml.cli import main
from course_ml.exercises.authoring import answer_source, hidden_parts, outcomes_of
from course_ml.exercises.lessons import CHECKOUT, find_instructor, find_lessons
from course_ml.exercises.records import ByHand
from course_ml.publishing.release import COPIED

LESSONS = find_lessons(find_instructor())
FIRST_TWO = LESSONS[:2]


def course_ml(*words):
    return CliRunner().invoke(main, [*map(str, words)], catch_exceptions=False)


def succeeds(*words):
    result = course_ml(*words)
    assert result.exit_code == 0, result.output
    return result.output


def refusal(*words):
    result = course_ml(*words)
    assert result.exit_code != 0, result.output
    return result.output


def copy_of_checkout(folder):
    for name in ["course_ml", "notebooks", "instructor"]:
        shutil.copytree(CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pyc*"))
    for name in [*COPIED, "Makefile", "README.md", "pyproject.toml"]:
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(CHECKOUT / name, folder / name)
    return folder


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def contents(place):
    """Every file in a folder or a zip, by its path."""
    if place.is_file():
        with zipfile.ZipFile(place) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    files = (path for path in place.rglob("*") if path.is_file())
    return {path.relative_to(place).as_posix(): path.read_bytes() for path in files}


def squeezed(text):
    """Without the spaces, comment signs and escapes that differ from one format to the next."""
    return re.sub(r"\\n|[\s#\\]", "", text)


def leaks(texts, lessons):
    """The secrets of these lessons that are in these texts, each with its file."""
    texts = {name: squeezed(text) for name, text in texts.items()}
    found = []
    for lesson in lessons:
        own = {name: text for name, text in texts.items() if lesson.name in name}
        # Another lesson's key may draw the same small case by chance.
        not_by_chance = own | {name: text for name, text in texts.items() if "/keys/" not in name}
        exercises, questions = lesson.records()
        secrets = [(q.name, q.model_answer, texts) for q in questions]
        secrets += [(q.name, q.rubric, texts) for q in questions if q.rubric]
        for record in exercises:
            if isinstance(record, ByHand):
                value = outcomes_of(record, record.solution, [None])[0].value
                number = json.dumps(round(value, record.decimals))
                secrets.append((record.name, f"{record.name} = {number}", texts))
                if len(number.strip("0.-")) >= 3:  # a shorter number turns up by chance
                    alone = re.compile(rf"(?<![\d.]){re.escape(number)}(?!\d)")
                    found += [(record.name, name) for name in own if alone.search(own[name])]
            cases = [case for part in hidden_parts(record) for case in part if len(case or "") > 30]
            secrets += [(f"a case of {record.name}", case, not_by_chance) for case in cases]
            if generator := getattr(record, "generator", None):
                secrets.append((f"{record.name}'s generator", inspect.getsource(generator), texts))
            # The library holds its own version of some exercises, for students to read.
            places = own if getattr(record, "library", ()) else texts
            secrets.append((record.name, answer_source(record, record.solution), places))
        for what, secret, places in secrets:
            secret = squeezed(secret)
            found += [(what, name) for name, text in places.items() if secret in text]
    return found


def as_text(files):
    return {name: data.decode(errors="replace") for name, data in files.items()}
