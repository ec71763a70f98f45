"""What a user may ask of a reading."""

from ..base.options import PositionalOptions


class ParseOptions(PositionalOptions):
    main_content: bool = False
