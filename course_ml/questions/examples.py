"""The lessons' worked examples: the practice problems, on the numbers of the board."""

import tomllib
from pathlib import Path

import numpy as np

from .problems import KINDS
from .working import Work

EXAMPLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def worked(name: str) -> Work:
    """A lesson's worked example. Its `numbers` are what it was worked from.

    >>> print(worked("four_households")["deviations"][0].solution)
    $\\bar y = (1 + 2 + 4 + 7) / 4 = 3.5$
    """
    if name not in EXAMPLES:
        raise ValueError(f"No worked example is called {name!r}. There are: {', '.join(EXAMPLES)}.")
    numbers = {key: np.array(v) if isinstance(v, list) else v for key, v in EXAMPLES[name].items()}
    return KINDS[str(numbers.pop("kind"))].work(numbers)
