"""The names that our classes have in configuration files."""

from ..handlers import Handler, If, IfNot, Parse, SaveDocument, TextBetween, TitleGenerator
from ..handlers.conditions import (
    AllOf,
    AnyOf,
    BlankCondition,
    Condition,
    Group,
    NoneOf,
    ReferenceCondition,
    TextCondition,
)

FORMAT_VERSION = 1
HANDLERS: dict[str, type[Handler]] = {
    "TitleGeneratorTransformer": TitleGenerator,
    "TextBetweenTransformer": TextBetween,
    "SaveDocumentTransformer": SaveDocument,
    "DefaultParser": Parse,
}
V3_HANDLERS: dict[str, type[Handler]] = {
    "TitleGeneratorTagger": TitleGenerator,
    "TextBetweenTagger": TextBetween,
}
FLOWS: dict[str, type[If]] = {"if": If, "ifNot": IfNot}
CONDITIONS: dict[str, type[Condition]] = {
    kind.__name__: kind for kind in (TextCondition, ReferenceCondition, BlankCondition)
}
GROUPS: dict[str, type[Group]] = {"allOf": AllOf, "anyOf": AnyOf, "noneOf": NoneOf}
