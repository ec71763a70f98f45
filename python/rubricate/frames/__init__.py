"""The DataFrame libraries. Importing this package makes their columns known to the layers above."""

from ..data.convert import LIBRARIES
from .pandas import Pandas
from .polars import Polars

LIBRARIES.extend([Pandas(), Polars()])
