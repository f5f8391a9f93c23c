"""Markdown, mathematics and code as HTML that needs no script and no network."""

import html
import re
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..exercises.records import AuthorError

FORMATTER = HtmlFormatter(nowrap=True, style="xcode")


def mathml(tex: str, options: dict[str, Any]) -> str:
    # The converter lines up the columns of `align*`, and does not know `aligned`.
    known = tex.replace("{aligned}", "{align*}")
    try:
        formula = convert(known, display="block" if options["display_mode"] else "inline")
    except Exception as error:  # it has an error of its own for each kind of mistake
        raise AuthorError(f"This formula cannot be set ({error!r}): {tex}") from None
    if unknown := re.search(r"\\[a-zA-Z]+", formula):
        raise AuthorError(f"{unknown[0]} is not known, in this formula: {tex}")
    return formula


def coloured(code: str, language: str = "python", _: str = "") -> str:
    return highlight(code, PythonLexer(), FORMATTER) if language == "python" else html.escape(code)


MARKDOWN = MarkdownIt("commonmark", {"highlight": coloured}).enable(["table", "strikethrough"])
MARKDOWN.use(dollarmath_plugin, renderer=mathml, double_inline=True, allow_labels=False)
