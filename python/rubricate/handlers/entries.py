"""For a handler that is a list of entries, of which Python code mostly gives just one."""

from collections.abc import Iterator
from typing import Any, ClassVar

from ..base.options import OptionError, Options
from .base import Handler


class ListHandler(Handler):
    """Its `__init__` takes the list, or else the arguments of a single entry."""

    entry: ClassVar[type[Options]]
    entries_option: ClassVar[str] = "operations"

    def __init__(self, *args: Any, **options: Any) -> None:
        own = {name: options.pop(name) for name in type(self).model_fields if name in options}
        given = [argument for argument in args if argument is not None]
        if not own.get(self.entries_option):
            own[self.entries_option] = [self.entry(*args, **options)]
        elif given or options:
            raise OptionError(
                next(iter(options), ""), f"with {self.entries_option}, give this to each of them"
            )
        Options.__init__(self, **own)

    @classmethod
    def _keywords(cls) -> dict[str, type[Options]]:
        return cls.entry._keywords() | super()._keywords()

    def settings(self) -> Iterator[tuple[str, Any]]:
        own = dict(super().settings())
        entries = own.pop(self.entries_option)
        alone = dict(entries[0].settings())
        # An option that the handler has too would go to the handler when this is read back.
        if len(entries) == 1 and not alone.keys() & type(self).model_fields.keys():
            yield from alone.items()
        else:
            yield self.entries_option, entries
        yield from own.items()
