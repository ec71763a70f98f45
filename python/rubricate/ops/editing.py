"""Kernels that change a text. Each gives a list of the new text alone, or an empty one."""

from .. import _native
from ..base.options import OptionError, cached
from .matchers import TextMatcher, compiled
from .templates import Part, java_parts, python_parts


def parts_of(matcher: TextMatcher, template: str) -> list[Part]:
    """Only a regex has groups to refer to. With any other matcher the template is literal."""
    if matcher.method != "regex":
        return [template]
    read = python_parts if matcher.dialect == "python" else java_parts
    return list(read(template, compiled(matcher, whole=False).group_names()))


def check_template(option: str, matcher: TextMatcher, template: str) -> None:
    try:
        parts_of(matcher, template)
    except ValueError as error:
        raise OptionError(option, str(error)) from None


@cached
def replacing(matcher: TextMatcher, template: str, *, discard_unchanged: bool) -> _native.Kernel:
    return _native.Kernel.replace(
        compiled(matcher, whole=not matcher.partial),
        parts_of(matcher, template),
        matcher.partial and matcher.replace_all,
        discard_unchanged,
    )


@cached
def stripping(start: TextMatcher, end: TextMatcher, *, inclusive: bool) -> _native.Kernel:
    return _native.Kernel.strip(compiled(start, whole=False), compiled(end, whole=False), inclusive)
