"""Changes content or fields in place. A kernel gives a list of the new text, or an empty one."""

import numpy as np

from .. import _native
from ..base.options import OptionError, cached
from ..data import columns
from ..data.batch import ERROR, REJECTED, Batch
from ..data.columns import Column, Mask
from ..data.content import Stated
from ..data.fields import NamedBy
from ..data.native import each
from ..data.values import Values
from .kernels import find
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


def is_content(field: TextMatcher | None, batch: Batch) -> bool:
    return field is None or (batch.input.has_columns and field.pattern == batch.input.content_name)


def is_lasting(name: str, batch: Batch) -> bool:
    """Whether a table never loses this column."""
    return name in (batch.input.content_name, batch.input.reference_name, ERROR, REJECTED)


def changeable_fields(field: TextMatcher, batch: Batch) -> list[str]:
    """A lasting column is one only when named outright."""
    return [
        name
        for name in field._fields_of(batch)
        if name == field.pattern or (name in batch.fields and not is_lasting(name, batch))
    ]


def edit(
    kernel: _native.Kernel, field: TextMatcher | None, batch: Batch, rows: Mask, charset: str | None
) -> None:
    """Put what `kernel` gives for each text in the place of that text."""
    if field is None or is_content(field, batch):
        before, outlines = batch.parsed, batch.stated.outline
        texts = find(kernel, batch.texts(rows, charset), batch)
        after = texts.as_column(batch.size)
        batch.edit_content(rows, after)
        _edit_headlines(kernel, batch, rows & batch.outcomes.kept, before)
        if before is not None and outlines is not None:
            moved = each(kernel.for_outlines(), before, batch.fail, hints=[outlines, after])
            batch.stated = Stated(outline=moved).over(batch.stated)
        return
    for name in changeable_fields(field, batch):
        if name == field.pattern or batch.fields.has_text(name):
            _edit_field(kernel, name, batch, rows & batch.outcomes.kept)


def _edit_headlines(
    kernel: _native.Kernel, batch: Batch, rows: Mask, texts_before: "Column | None"
) -> None:
    """Or words that were taken out of the text would come back in its title."""
    if (headlines := batch.stated.headline) is None:
        return
    old = Values(np.arange(batch.size), columns.only(headlines, rows))
    new = find(kernel, old, batch).as_column(batch.size)
    edited = columns.either(new, headlines, columns.TEXT)
    stays = ~columns.blank(edited)
    if texts_before is not None and batch.parsed is not None:
        # A match that reaches beyond the headline is found only in the text.
        stood = _stand_in(headlines, texts_before, rows & stays)
        stays &= ~stood | _stand_in(edited, batch.parsed, stood)
    batch.stated = batch.stated._replace(headline=columns.only(edited, stays))


def _stand_in(headlines: Column, texts: Column, rows: Mask) -> Mask:
    """Those of `rows` whose text has their headline, perhaps over several lines."""
    pairs = (columns.in_python(columns.kept(column, rows)) for column in (headlines, texts))
    found = rows.copy()
    found[rows] = [
        bool(headline and text) and (headline in text or headline in text.replace("\n", " "))
        for headline, text in zip(*pairs, strict=True)
    ]
    return found


def _edit_field(kernel: _native.Kernel, name: str, batch: Batch, rows: Mask) -> None:
    fields, old = batch.fields, batch.read(name).within(rows)
    new = find(kernel, old, batch)
    single = fields.is_single(name)
    named_by = NamedBy.DATA if name in fields else NamedBy.USER
    fields.set(name, new, rows, on_set="replace", single=single, named_by=named_by)
    emptied = old.filled(batch.size) & ~new.filled(batch.size) & batch.outcomes.kept
    if emptied.any():
        with fields.restricted():  # So that the column stays.
            fields.delete(name, emptied)
