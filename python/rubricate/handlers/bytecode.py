"""What a function does with the names that it uses.

This reads bytecode, as a function from a prompt or another process has no source.
"""

import dis
import enum
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType

_MUTATORS = frozenset(
    {
        *("append", "appendleft", "extend", "extendleft", "insert", "pop", "popleft", "remove"),
        *("add", "clear", "discard", "move_to_end", "popitem", "setdefault", "subtract", "update"),
        *("put", "put_nowait", "__setitem__"),
    }
)
_GLOBAL_LOADS = ("LOAD_GLOBAL", "LOAD_NAME")
_LOCAL_LOADS = ("LOAD_FAST", "LOAD_DEREF", "STORE_FAST_LOAD_FAST")
# These leave the value below their operands alone.
_PASSING = ("POP_JUMP", "JUMP", "EXTENDED_ARG", "NOP", "NOT_TAKEN")


class Effect(enum.Enum):
    READS = enum.auto()
    MUTATES = enum.auto()
    """As `log.append(x)` and `cache[key] = x` do."""
    REBINDS = enum.auto()
    """As `self.calls += 1` does, or an assignment to a `global` or `nonlocal` name."""


@dataclass(frozen=True)
class Use:
    path: tuple[str, ...]
    """A name, and the attributes that follow it."""
    is_global: bool
    effect: Effect
    key: object = None
    """The constant in brackets on the way to a mutation, as in `state["log"].append(x)`."""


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


def uses(code: CodeType, outer: frozenset[str] | None = None) -> Iterator[Use]:
    """Each use of a global, or of a parameter or closure value of the outermost function."""
    if outer is None:
        visible = frozenset((*code.co_varnames, *code.co_freevars))
    else:
        visible = outer.intersection(code.co_freevars)
    steps = list(dis.get_instructions(code))
    for at, step in enumerate(steps):
        if step.opname == "STORE_GLOBAL":
            yield Use((step.argval,), True, Effect.REBINDS)
        elif step.opname == "STORE_DEREF" and step.argval in visible & set(code.co_freevars):
            yield Use((step.argval,), False, Effect.REBINDS)
        for name, depth in _loaded(step):
            is_global = step.opname in _GLOBAL_LOADS
            if is_global or name in visible:
                attributes, effect = _follow(steps, at + 1, depth)
                key = _constant_key(steps, at + len(attributes))
                yield Use((name, *attributes), is_global, effect, key)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from uses(constant, visible)


def _loaded(step: dis.Instruction) -> list[tuple[str, int]]:
    """The names that `step` puts on the stack, each with its depth there."""
    if not step.opname.startswith((*_GLOBAL_LOADS, *_LOCAL_LOADS)):
        return []
    if isinstance(step.argval, str):
        return [(step.argval, 1)]
    first, second = step.argval  # From Python 3.13, one instruction can do the work of two.
    return [(second, 1)] if step.opname.startswith("STORE") else [(first, 2), (second, 1)]


def _follow(steps: list[dis.Instruction], start: int, depth: int) -> tuple[list[str], Effect]:
    """Tracks a value on the stack until something takes it. The top has a `depth` of 1."""
    attributes: list[str] = []
    is_item, resume = False, 0
    for at in range(start, len(steps)):
        step, name = steps[at], steps[at].opname
        if step.offset < resume:
            continue
        if depth == 1 and name in ("LOAD_ATTR", "LOAD_METHOD"):
            if step.argval in _MUTATORS:
                return [*attributes, step.argval], Effect.MUTATES
            if not is_item:
                attributes.append(step.argval)
        elif depth == 1 and name == "STORE_ATTR" and not is_item:
            return [*attributes, step.argval], Effect.REBINDS
        elif depth == 1 and name == "COPY" and steps[at + 1].opname == "LOAD_ATTR":
            return [*attributes, steps[at + 1].argval], Effect.REBINDS  # As in `a.b += 1`.
        elif depth == 2 and _stores_item(step):
            return [*attributes, "__setitem__"], Effect.MUTATES
        elif depth == 2 and _reads_item(step):
            depth, is_item = 1, True
        elif name == "JUMP_FORWARD":
            resume = step.argval
        else:
            depth += dis.stack_effect(step.opcode, step.arg, jump=False)
            if depth < 1 or (depth == 1 and not name.startswith(_PASSING)):
                break
    return attributes, Effect.READS


def _constant_key(steps: list[dis.Instruction], at: int) -> object:
    if at + 1 < len(steps) and steps[at].opname == "LOAD_CONST":
        is_subscript = _reads_item(steps[at + 1]) or _stores_item(steps[at + 1])
        return steps[at].argval if is_subscript else None
    return None


def _reads_item(step: dis.Instruction) -> bool:
    return step.opname == "BINARY_SUBSCR" or (step.opname, step.argrepr) == ("BINARY_OP", "[]")


def _stores_item(step: dis.Instruction) -> bool:
    # `a[b] += 1` starts by copying both operands.
    return step.opname in ("STORE_SUBSCR", "DELETE_SUBSCR") or (step.opname, step.arg) == (
        "COPY",
        2,
    )
