"""The explorers: one shell, and thin wiring for each lesson. The wiring imports these names."""

from .code import Code, Function
from .controls import Points, Steps, choice, ladder, slider, switch
from .explorer import Explorer
from .tour import Stop

__all__ = ["Code", "Explorer", "Function", "Points", "Steps", "Stop"]
__all__ += ["choice", "ladder", "slider", "switch"]
