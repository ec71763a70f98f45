"""What programs and templates write into a file's metadata where its author has given nothing."""

import re

_STAND_IN = re.compile(
    r"""(?xi)
    .*\.(?: do[ct][xm]? | rtf | wpd | od[tps] | pp[ts]x? | potx? | xl[st][xm]? | txt | html? | epub
          | pdf | e?ps | dvi | tex | indd | qx[dp] | fm | p65 | pmd | tmp )
    | microsoft\ \w+\ -\ .* | [a-z]:\\.* | /[^\s/]+/.*
    | \(? (?: untitled(?:\ \w++)? | unknown(?:\ title)? | anonymous | unspecified
        | no\ (?:slide\ )?title | title | (?:word\ |new\ )?do[ck]ument[oa]?
        | powerpoint[ -](?:pr[eéä]sentation|presentatie|演示文稿|プレゼンテーション|프레젠테이션)
        | (?:pr[eé]sentation|презентация|prezentacja\ programu|apresentação\ do)\ powerpoint
        | presenta[cz]i[oó]ne?\ (?:de|standard\ di)\ powerpoint
        | slide | folie | diapositiv[ae] | слайд
        | unbenannt | ohne\ titel | sans\ titre | sin\ título | без\ названия | 無題 | 无标题
      ) [\s\d)-]*
    """
)
_TEMPLATE = re.compile(r"(?i)(?:normal|pr[eéä]sentation|book|workbook|default|blank)[\s\d]*")
"""These may well be an author's name or a subject."""


def is_stand_in(value: str) -> bool:
    """Whether a value of any field is a file's name, a path or a program's default."""
    return _STAND_IN.fullmatch(value) is not None


def is_no_title(title: str) -> bool:
    """A title may also be the name of a template, or that of a file without its suffix."""
    is_file_stem = "_" in title[1:-1] and " " not in title
    return is_file_stem or is_stand_in(title) or _TEMPLATE.fullmatch(title) is not None
