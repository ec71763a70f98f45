"""The globals and modules that a function uses.

This reads bytecode, as a function from a prompt or another process has no source.
"""

import dis
import itertools
from collections.abc import Iterator
from types import CodeType

_GLOBAL_LOADS = ("LOAD_GLOBAL", "LOAD_NAME")
_ATTRIBUTE_LOADS = ("LOAD_ATTR", "LOAD_METHOD")


def nested(code: CodeType) -> Iterator[CodeType]:
    """`code`, and that of the functions, classes and comprehensions in it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def imports(code: CodeType) -> Iterator[str]:
    for inner in nested(code):
        for step in dis.get_instructions(inner):
            if step.opname == "IMPORT_NAME":
                yield step.argval


def globals_read(code: CodeType) -> Iterator[list[str]]:
    """Each global name that is read, with the attributes that follow it."""
    for inner in nested(code):
        steps = [step for step in dis.get_instructions(inner) if step.opname != "EXTENDED_ARG"]
        for at, step in enumerate(steps):
            if step.opname in _GLOBAL_LOADS:
                attributes = itertools.takewhile(_loads_attribute, steps[at + 1 :])
                yield [step.argval, *(attribute.argval for attribute in attributes)]


def _loads_attribute(step: dis.Instruction) -> bool:
    return step.opname in _ATTRIBUTE_LOADS
