"""How a class says what it is in a configuration file."""

from dataclasses import dataclass
from typing import Any, ClassVar

from .options import Options

FORMAT_VERSION = 1
"""Of configuration files."""


@dataclass(frozen=True)
class InFiles:
    """An annotation for an option that configuration files spell in a way of their own."""

    name: str | None = None
    """In place of the option's name in camel case."""
    item: str = "value"
    """The XML element for each item of a list."""
    repeats: bool = False
    """A list whose key may come once for each item."""
    keeps_space: bool = False
    """White space around the text of an XML element belongs to the value."""
    default: Any = None
    """Norconex's default, where Python's differs. Such an option is always written."""
    is_absent: bool = False
    """Only Python can give it, as files never name code."""


def camel(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(word.title() for word in others)


def in_files(kind: type[Options], option: str) -> InFiles:
    """The option's annotation of this kind, or else a plain one."""
    marks = (mark for mark in kind.model_fields[option].metadata if isinstance(mark, InFiles))
    return next(marks, InFiles())


def key_of(kind: type[Options], option: str) -> str:
    """What files call the option."""
    return in_files(kind, option).name or camel(option)


class Registered(Options):
    """`class Parse(Handler, name="DefaultParser")` enters the class in its family's `registry`.

    With `is_key`, the name is the key above the options, as `if` is, and not their `class`.
    """

    registry: ClassVar[dict[str, Any]]
    config_name: ClassVar[str | None] = None
    is_key: ClassVar[bool] = False

    def __init_subclass__(cls, name: str | None = None, is_key: bool = False) -> None:
        super().__init_subclass__()
        # Never inherited: a user's subclass is not what its parent's name stands for.
        cls.config_name, cls.is_key = name, is_key
        if name is not None:
            cls.registry[name] = cls

    def _in_configuration(self, options: dict[str, Any]) -> dict[str, Any]:
        """What a configuration has for it, given its options as JSON values."""
        name = str(self.config_name)
        return {name: options} if self.is_key else {"class": name, **options}
