"""The DataFrame libraries. Importing this package makes their columns known to the layers above."""

from ..data.convert import LIBRARIES
from .polars import Polars
from .series import Pandas

LIBRARIES.extend([Pandas(), Polars()])
