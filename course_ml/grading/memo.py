"""Keep a slow result in the results folder, so that the next run need not work it out."""

import hashlib
import json
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from ..atomic import write_whole
from ..exercises.lessons import PACKAGE


@cache
def grader_version() -> str:
    """A digest of the code that a mark depends on, with the names of the installed packages."""
    installed = sorted(f.name for folder in sys.path for f in Path(folder).glob("*.dist-info"))
    sources = b"".join(path.read_bytes() for path in sorted(PACKAGE.rglob("*.py")))
    return hashlib.sha256(sources + f"{sys.version}{installed}".encode()).hexdigest()


def digest_of(*inputs: object) -> str:
    """Changes with the inputs, the course's code and the installed packages."""
    return hashlib.sha256(ascii([grader_version(), inputs]).encode()).hexdigest()


def remembered(
    out: Path,
    name: str,
    digest: str,
    work_out: Callable[[], Any],
    stands: Callable[[Any], bool] = lambda _: True,  # if not, the last one is thrown away
) -> Any:
    """The result of `work_out`, as JSON gives it back: the last one, if it has this digest."""
    path = out / ".memos" / f"{name}.json"
    with suppress(FileNotFoundError, KeyError, ValueError):
        if stands(found := json.loads(path.read_bytes())[digest]):
            return found
    path.unlink(missing_ok=True)
    text = json.dumps({digest: work_out()})
    write_whole(path, text.encode())
    return json.loads(text)[digest]
