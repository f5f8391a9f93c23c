"""Show the library's live source in a lesson."""

import inspect
from typing import Any

from IPython.display import Markdown


def show_source(*functions: Any) -> Markdown:
    """The source of these functions or classes, highlighted."""
    source = "\n\n".join(inspect.getsource(function) for function in functions)
    return Markdown(f"```python\n{source}```")
