"""numba's settings for the neighbour searches' inner loops, which make no arrays of their own.

`_nrt=False` stops numba counting references to the arrays that such a loop is handed. Counting
them at every call can take longer than measuring a distance.
"""

from typing import Any

import numpy as np
from numba import njit

# A row number without a sign: numba need not allow for X[-1], and compiles one version for all.
Index = np.uint64

SETTINGS: dict[str, Any] = {"cache": True, "nogil": True, "_nrt": False, "no_cfunc_wrapper": True}

compiled = njit(**SETTINGS)
inlined = njit(**SETTINGS, forceinline=True)
regrouped = njit(**SETTINGS, forceinline=True, fastmath={"reassoc"})  # sums in any order
