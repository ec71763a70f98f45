"""The base of every immutable, validated set of options."""

import codecs
import functools
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, ParamSpec, Self, TypeVar

import pydantic
from pydantic import AfterValidator, BeforeValidator

from .errors import RubricateError, brief, check_choice, suggestion

if TYPE_CHECKING:
    from pydantic._internal._model_construction import ModelMetaclass
else:
    ModelMetaclass = type(pydantic.BaseModel)

P = ParamSpec("P")
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
_VARIADIC = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
_SHOWN_LAST = ("label", "restrict_to")
"""What all handlers share."""
_SHOWN_SPECIALS = ("__init__", "__call__", "__len__", "__getitem__")
_MATCHER = "_matcher"
_SOURCES = ("from_field", "field_matcher")
_PYTHONS_TYPES = {
    "dictionary": "a dict",
    "string": "a str",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "True or False",
    "tuple": "a list",
}
_PYDANTICS_TYPE = re.compile(f"a valid ({'|'.join(_PYTHONS_TYPES)}).*")
NEEDED = "this option is needed"


class OptionError(RubricateError, ValueError):
    """A wrong option. It keeps the name apart, so that a file's reader can say where that is."""

    def __init__(self, option: str, problem: str | None = None, shown: str = "") -> None:
        """With one argument, that is the message: polars and pickle make an error again so.
        `shown` is the option's name as the user typed it."""
        self.option, self.problem = ("", option) if problem is None else (option, problem)
        super().__init__(f"{shown or self.option}: {self.problem}" if self.option else self.problem)


class UnknownKeywordError(OptionError, TypeError):
    """It has Python's own words, by which polars' `map_batches` finds out what a function takes."""

    @classmethod
    def of(cls, function: str, name: str, known: Iterable[str]) -> Self:
        hint = suggestion(name, known)
        return cls(f"{function} got an unexpected keyword argument {name!r}; {hint}")


def _parameter(model: type["Options"], name: str, *, is_positional: bool) -> inspect.Parameter:
    field, parameter = model.model_fields[name], inspect.Parameter
    return parameter(
        name,
        parameter.POSITIONAL_OR_KEYWORD if is_positional else parameter.KEYWORD_ONLY,
        default=parameter.empty if field.is_required() else field.default,
        annotation=field.annotation,
    )


class _LazySignature:
    """The parameters of `__init__`, with its `**options` spelt out as the remaining fields."""

    def __get__(self, instance: object, owner: type["Options"]) -> inspect.Signature:
        if instance is not None:
            raise AttributeError("__signature__")
        _, *declared = inspect.signature(owner.__init__).parameters.values()
        parameters = {p.name: p for p in declared if p.kind != p.VAR_KEYWORD}
        keywords = owner._keywords()
        if source := next((name for name in _SOURCES[::-1] if name in keywords), None):
            field = _parameter(keywords[source], source, is_positional=False)
            parameters.setdefault("field", field.replace(name="field"))
        for name in sorted(keywords, key=_SHOWN_LAST.__contains__):
            is_short = name.removesuffix(_MATCHER) in ("start", "end")
            if not (
                name in parameters or is_short or keywords[name].model_fields[name].is_required()
            ):
                parameters[name] = _parameter(keywords[name], name, is_positional=False)
        return inspect.Signature(list(parameters.values()))


def _own_names(kind: Any, names: Iterable[str]) -> list[str]:
    """Without what pydantic brings, and what only the class's own workings need."""
    hidden = {*dir(pydantic.BaseModel), *kind.__class_vars__} - {"__init__"}
    return [
        name for name in names if name not in hidden and (name[0] != "_" or name in _SHOWN_SPECIALS)
    ]


class _Listing(ModelMetaclass):
    def __dir__(cls) -> list[str]:
        """`help` and completion show these."""
        return _own_names(cls, super().__dir__())


class Options(pydantic.BaseModel, metaclass=_Listing):
    # With a limit on strings, pydantic also refuses those with a lone surrogate.
    model_config = pydantic.ConfigDict(
        frozen=True, extra="forbid", defer_build=True, str_max_length=1 << 20
    )

    def __init__(self, /, **options: Any) -> None:
        typed: dict[str, str] = {}
        for name, value in options.items():
            option = self._option_for(name, value)
            if option in typed and options[typed[option]] is not None:
                raise OptionError(name, f"this is the same as {typed[option]}; give only one")
            typed[option] = name
        try:
            super().__init__(**{option: options[name] for option, name in typed.items()})
        except pydantic.ValidationError as error:
            option, problem = self._fault(error)
            shown = typed.get(option, option.removesuffix(_MATCHER))
            raise OptionError(option, problem, shown) from None

    def __dir__(self) -> list[str]:
        return _own_names(type(self), super().__dir__())

    @classmethod
    def _option_for(cls, name: str, value: object = None) -> str:
        """`start` is short for `start_matcher`, and `field` for the source's option."""
        known = cls.model_fields
        if name in known:
            return name
        is_one_field = isinstance(value, str) or "field_matcher" not in known
        longer = ["from_field"] if name == "field" and is_one_field else []
        return next((one for one in [*longer, name + _MATCHER] if one in known), name)

    @classmethod
    def _no_such_option(cls, name: str) -> str:
        keywords = cls._keywords()
        short = ["field" if one in _SOURCES else one.removesuffix(_MATCHER) for one in keywords]
        return f"there is no such option; {suggestion(name, [*short, *keywords])}"

    @classmethod
    def _fault(cls, error: pydantic.ValidationError) -> tuple[str, str]:
        """The option and its problem. They name no class, as the user may have called another."""
        faults = error.errors()
        fault = next((f for f in faults if f["type"] == "extra_forbidden"), faults[0])
        option = str(fault["loc"][0]) if fault["loc"] else ""
        cause = fault.get("ctx", {}).get("error")
        if isinstance(cause, OptionError) and not option:
            return cause.option, cause.problem
        if fault["type"] == "extra_forbidden":
            return option, cls._no_such_option(option)
        is_object = fault["type"] == "model_type"
        if fault["type"] == "missing" or (is_object and fault["input"] is None):
            return option, NEEDED
        should = fault["msg"].replace("Input should", "it should")
        should = _PYDANTICS_TYPE.sub(lambda found: _PYTHONS_TYPES[found[1]], should)
        if is_object:
            should = "it should be a dict of options"
        given = cls._shown(option, fault["input"], brief)
        return option, str(cause or f"got {given}, but {should}")

    @classmethod
    def _shown(cls, option: str, value: object, spell: Callable[[object], str]) -> str:
        """An option with `repr=False` may hold credentials, so only its type is told."""
        field = cls.model_fields.get(option)
        return spell(value) if field is None or field.repr else f"<{type(value).__name__}>"

    @classmethod
    def __pydantic_init_subclass__(cls, **_: Any) -> None:
        """pydantic's own signature comes only with the first use, and shows its validators."""
        cls.__signature__ = _LazySignature()  # type: ignore[assignment]

    @classmethod
    def __pydantic_on_complete__(cls) -> None:
        cls.__pydantic_init_subclass__()

    @classmethod
    def _keywords(cls) -> dict[str, type["Options"]]:
        """The keywords that `__init__` takes, each with the model that declares it."""
        return dict.fromkeys(cls.model_fields, cls)

    def __setattr__(self, name: str, value: object) -> None:
        raise OptionError(name, f"a {type(self).__name__} is immutable; make a new one")

    def settings(self) -> Iterator[tuple[str, Any]]:
        """The options that differ from their defaults."""
        for name, field in type(self).model_fields.items():
            if (value := getattr(self, name)) != field.default:
                yield name, value._shortest() if isinstance(value, Options) else value

    def _shortest(self) -> object:
        """The briefest value that stands for this one as an option."""
        return self

    def __repr__(self) -> str:
        options = ", ".join(
            f"{name}={self._shown(name, value, repr)}" for name, value in self.settings()
        )
        return f"{type(self).__name__}({options})"

    __str__ = __repr__


def cached(build: Callable[P, T]) -> Callable[P, T]:
    """Keep what `build` compiles. Unhashable arguments go straight to it, to be refused there."""
    remembering: Any = functools.lru_cache(maxsize=256, typed=True)(build)

    def lookup(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            result: T = remembering(*args, **kwargs)
        except TypeError:
            result = build(*args, **kwargs)
        return result

    return lookup


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """Make a misspelt keyword an OptionError with a suggestion, as it is for a handler."""

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return function(*args, **kwargs)
        except TypeError:
            known = inspect.signature(function).parameters
            for name in kwargs.keys() - known.keys():
                raise UnknownKeywordError.of(function.__name__, name, known) from None
            raise

    return call


class PositionalOptions(Options):
    """Options that a function takes as its arguments."""

    positional: ClassVar[tuple[str, ...]] = ()
    """The names of those that may come without a keyword, in order."""

    @classmethod
    def _from_call(cls, function: str, args: tuple[Any, ...], options: dict[str, Any]) -> Self:
        if len(args) > len(cls.positional):
            known = ", ".join(("the text", *cls.positional))
            raise TypeError(f"{function}() takes only {known} by position")
        given = dict(zip(cls.positional, args, strict=False))
        for name in options:
            if name in given:
                raise TypeError(f"{function}() got two values for {name}")
            if cls._option_for(name) not in cls.model_fields:
                raise UnknownKeywordError.of(function, name, cls.model_fields)
        return cls(**given, **options)


def takes(model: type[Options], *, without: tuple[str, ...] = ()) -> Callable[[F], F]:
    """Spell out a function's `*args` and `**options` as the options of `model`, for its help."""

    def spelt_out(function: F) -> F:
        signature = inspect.signature(function)
        own = [p for p in signature.parameters.values() if p.kind not in _VARIADIC]
        positional = getattr(model, "positional", ())
        names = dict.fromkeys([*positional, *model.model_fields])
        options = [
            _parameter(model, name, is_positional=name in positional)
            for name in names
            if name not in without and name not in signature.parameters
        ]
        parameters = sorted(own + options, key=lambda parameter: parameter.kind)
        function.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        function._takes = model  # type: ignore[attr-defined]
        return function

    return spelt_out


def known_charset(name: str | None) -> str | None:
    if not name:
        return None
    try:
        "".encode(name)  # Refuses the codecs that are not for text, too.
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise ValueError(f"unknown charset {name!r}; give one such as 'windows-1252'") from None


def _not_bool(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"got {value}, but it should be a whole number")
    return -1 if value is None else value


def zero_means(default: int) -> AfterValidator:
    return AfterValidator(lambda value: value or default)


def given_only(**arguments: object) -> dict[str, Any]:
    """Without those that are None, so that the model has its default or says what is missing."""
    return {name: value for name, value in arguments.items() if value is not None}


def as_tuple(value: object) -> tuple[Any, ...]:
    """Let one item stand for a list of one."""
    if value is None:
        return ()
    return tuple(value) if isinstance(value, list | tuple | set | frozenset) else (value,)


ANY_CASE = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
Length = Annotated[int, pydantic.Field(le=sys.maxsize), BeforeValidator(_not_bool)]
"""A number of characters. Any negative one, or None, is no limit."""
READ_SIZE = 10_000_000
ReadSize = Annotated[
    int, pydantic.Field(ge=-1, le=sys.maxsize), BeforeValidator(_not_bool), zero_means(READ_SIZE)
]
Charset = Annotated[str | None, AfterValidator(known_charset)]
FieldName = Annotated[
    str | None, AfterValidator(lambda name: name if name and name.strip() else None)
]
NeededName = Annotated[str, pydantic.Field(min_length=1)]
OnSet = Annotated[Literal["append", "prepend", "replace", "optional"] | None, ANY_CASE]
"""None replaces a table's column, and appends to a document's field."""
OnError = Literal["raise", "record"]
OrIgnore = Literal["raise", "ignore"]
"""`on_error` where there is no field for a cause. A document that fails gives a missing value."""


def keeps_going(on_error: str) -> bool:
    check_choice("on_error", on_error, "raise", "record")
    return on_error == "record"


def ignores(on_error: str) -> bool:
    check_choice("on_error", on_error, "raise", "ignore")
    return on_error == "ignore"
