"""Short lists for notes and messages."""

from collections.abc import Sequence
from typing import Any


def listing(items: Sequence[Any], most: int = 6) -> str:
    return ", ".join(map(str, items[:most])) + (", ..." if len(items) > most else "")


def lines_of(lines: Sequence[int]) -> str:
    return f"line {lines[0]}" if len(lines) == 1 else f"{len(lines):,} lines ({listing(lines)})"
