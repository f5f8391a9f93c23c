"""Decision trees, nearest neighbours, ensembles and clustering, written to be read.

The public names are listed in `__init__.pyi`. Each one loads when it is first used.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
