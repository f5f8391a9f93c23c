"""Show the library's live source in a lesson."""

import inspect
from typing import Any

from IPython.display import Markdown

# JupyterLab would break long lines in the middle of a word. The doubled class outranks its rule.
UNWRAPPED = (
    "<style>div.course-ml-source.course-ml-source :is(pre, code) "
    "{ margin: 0; font-size: 13px; white-space: pre; overflow-x: auto }</style>"
)


def show_source(*things: Any) -> Markdown:
    """The source of these functions, classes, modules or models, highlighted."""
    source = "\n\n".join(source_of(thing) for thing in things)
    return Markdown(
        f'{UNWRAPPED}\n<div class="course-ml-source">\n\n```python\n{source}```\n\n</div>'
    )


def source_of(thing: Any) -> str:
    thing = inspect.unwrap(thing)  # a compiled loop wraps the function that it was written as
    if inspect.isroutine(thing) or inspect.ismodule(thing):
        parts: list[Any] = [thing]
    else:  # a model, or its class: most of it may be in a base class in the same file
        own = thing if inspect.isclass(thing) else type(thing)
        parts = [base for base in reversed(own.__mro__) if base.__module__ == own.__module__]
    try:
        return "\n\n".join(inspect.getsource(part) for part in parts)
    except (TypeError, OSError):
        name = getattr(thing, "__name__", type(thing).__name__)
        raise ValueError(
            f"There is no Python source to show for this {name}. "
            "Give a function or a model, as in ml.show_source(ml.entropy)."
        ) from None
