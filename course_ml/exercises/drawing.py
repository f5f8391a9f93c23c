"""Help for an author's generator: draw random cases until one has the property that is wanted."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .canonical import plain, same
from .records import AuthorError, Function

Case = tuple[Any, ...]
TRIES = 10_000


def arrays(*arguments: Any) -> Case:
    """A case in which each list is an array, and each string is an array of its letters.

    >>> arrays([1, 2], "ab", 3)
    (array([1, 2]), array(['a', 'b'], dtype='<U1'), 3)
    """
    return tuple(np.array(list(a)) if type(a) in (list, str) else a for a in arguments)


def until(fits: Function, draw: Callable[[], Case]) -> Case:
    """The first case from `draw()` for which `fits(*case)` is true."""
    for _ in range(TRIES):
        case = draw()
        if fits(*case):
            return case
    raise AuthorError(f"None of {TRIES:,} drawn cases fits. Draw ones that are more likely to.")


def differ(one: Function, other: Function) -> Function:
    """A test for `until`: do a solution and a mistake give different results on this case?

    >>> differ(min, max)(1, 2), differ(min, max)(2, 2)
    (True, False)
    """
    return lambda *case: not same(plain(one(*case)), plain(other(*case)))
