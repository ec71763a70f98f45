"""Seeded Norconex 3 configurations and documents, for `agreement.py`."""

import random
from collections.abc import Callable
from typing import Any
from xml.sax.saxutils import escape, quoteattr

FIELDS = ["title", "kind", "lang", "note", "og:site", "out", "more"]
VALUES = [
    "en",
    "en-GB",
    "Memo",
    "memo 12",
    "lot 4, Lot 19",
    "Café (old)",
    "a=1 b=2",
    "x\ny",
    " ",
    "",
]
WORDS = [
    "Tides",
    "turn",
    "lot 7",
    "Lot 31",
    "(old)",
    "[a]",
    "café",
    "a=1",
    "&amp;",
    "\n",
    "  ",
    "en",
]
ON_SET = [None, None, "append", "prepend", "replace", "optional"]
FLAG = [None, "true", "false"]
PATTERNS = {
    "basic": ["en", "memo", "lot", "(old)", "cafe", "e"],
    "csv": ["memo, en", "lot,turn"],
    "wildcard": ["en*", "*o*", "l?t", "*"],
    "regex": [
        r"(\d+)",
        r"(\w+) (\d+)",
        r"(?<word>[a-z]+)-.*",
        r"(\s+)",
        r"^(.)",
        r"(.*)",
        r"(e)?n$",
    ],
}
NAMES = {
    "csv": ["kind,lang", "title, out, note"],
    "wildcard": ["og:*", "*n?"],
    "regex": ["og:.*", "kind|lang", "(?:o|m).*"],
}
EXPRESSIONS = [r"lot (\d+)", r"(\w)=(\d)", r"\((.*?)\)", r"^(\w+)", r"x(.)y", r"(-)?\d+", r"CAF(É)"]
SELECTORS = [
    *("p", "h1", "b", "li", "td", "a", "img", "title", "div", "pre", "p.lead", "#main", ".LEAD"),
    *("div > p", "ul li:first-child", "h1, li", "h1 + p", "tbody tr", "p:not(.lead)", "nav"),
    *("meta[name=kind]", "meta[property=og:site]", "a[href^=/]", "a[href*='tide']", "[alt]"),
    *("p:contains(lot)", "div:has(b)", "li:eq(1)", "li:nth-child(2)"),
]
EXTRACTS = [
    *(None, None, "text", "ownText", "tagName", "className", "data"),
    *("attr(content)", "attr(href)", "attr(abs:href)", "attr(alt)"),
]


def element(tag: str, *children: str, **attributes: object) -> str:
    given = (f" {key}={quoteattr(str(one))}" for key, one in attributes.items() if one is not None)
    start = tag + "".join(given)
    return f"<{start}>{''.join(children)}</{tag}>" if children else f"<{start}/>"


def handler(name: str, *children: str, **attributes: object) -> str:
    return element("handler", *children, **{"class": name}, **attributes)


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.pick = self.random.choice

    def some(self, make: Callable[[], str], most: int = 2) -> list[str]:
        return [make() for _ in range(self.random.randint(1, most))]

    def now_and_then(self, make: Callable[[], str]) -> str:
        return make() if self.random.random() < 0.2 else ""

    def words(self) -> str:
        return " ".join(self.some(lambda: self.pick(WORDS), 5))

    def block(self) -> str:
        one, other = self.words(), self.words()
        blocks = [
            f"<h1>{one}</h1>",
            f"<p class=lead>{one}<b>{other}</b>",
            f'<div id="main">{one}<p>{other}<br>&nbsp;end</p><script>go()</script></div>',
            f"<ul><li>{one}<li><a href='/tides'>{other}</a></ul>",
            f"<table><tr><td>{one}<td>{other}</table>",
            f'<pre> {one}</pre><img alt=" {other}"><img src=a.png>',
        ]
        return self.pick(blocks)

    def document(self) -> dict[str, Any]:
        names = self.random.sample(FIELDS, 3)
        metadata = {name: self.random.sample(VALUES, self.pick([1, 1, 2])) for name in names}
        if self.random.random() < 0.3:
            reference, kind, content = "notes/a.txt", "text/plain", f"Notes {self.words()}"
        else:
            head = '<title>Ferry times</title><meta name="kind" content="page">'
            head += self.now_and_then(lambda: '<meta property="og:site" content="Harbour">')
            body = "".join(self.some(self.block, 5))
            reference, kind = "news/page.html", "text/html"
            content = f"<html><head>{head}</head><body>{body}</body></html>"
        reference = f"https://example.org/{reference}"
        return {"reference": reference, "type": kind, "content": content, "metadata": metadata}

    def field(self) -> str:
        return element("fieldMatcher", self.pick(FIELDS))

    def fields(self) -> str:
        method = self.pick(list(NAMES))
        several = element("fieldMatcher", self.pick(NAMES[method]), method=method)
        return self.pick([several, self.field()])

    def value(self, method: str | None = None, **attributes: object) -> str:
        method = method or self.pick(list(PATTERNS))
        attributes = {"ignoreCase": self.pick(FLAG), "partial": self.pick(FLAG)} | attributes
        pattern = escape(self.pick(PATTERNS[method]))
        return element("valueMatcher", pattern, method=method, **attributes)

    def target(self) -> dict[str, object]:
        return {"toField": self.pick(["$target", *FIELDS]), "onSet": self.pick(ON_SET)}

    def restriction(self) -> str:
        return self.now_and_then(lambda: element("restrictTo", self.fields(), self.value()))

    def change(self) -> str:
        method = self.pick(list(PATTERNS))
        to_value = self.pick(["", "_", "new $0", r"[$1]\$"] if method == "regex" else ["", "$1"])
        return self.value(method, replaceAll=self.pick(FLAG)) + element("toValue", to_value)

    def replace(self) -> str:
        target = self.pick([{}, self.target()])
        discards = self.pick(FLAG)
        return element("replace", self.fields(), self.change(), discardUnchanged=discards, **target)

    def pattern(self) -> str:
        flags = {name: self.pick(FLAG) for name in ("ignoreCase", "dotAll", "multiline")}
        expression, group = self.pick(EXPRESSIONS), self.pick([None, 1])
        return element("pattern", expression, valueGroup=group, **self.target(), **flags)

    def dom(self) -> str:
        return element(
            "dom",
            selector=self.pick(SELECTORS),
            extract=self.pick(EXTRACTS),
            matchBlanks=self.pick(FLAG),
            defaultValue=self.pick([None, None, "none"]),
            delete=self.pick([None, *FLAG]),
            **self.target(),
        )

    def strip(self) -> str:
        """Always inclusive, as Norconex never ends otherwise."""
        start, end = self.pick([("(", ")"), ("<b>", "</b>"), ("LOT", "turn"), ("[", "en")])
        start = element("startMatcher", escape(start), ignoreCase=self.pick(FLAG))
        return element("stripBetween", start, element("endMatcher", escape(end)), inclusive="true")

    def constant(self) -> str:
        return element("constant", self.pick(["a, b", " en ", "$target"]), name=self.pick(FIELDS))

    def on_fields(self) -> str:
        only, some = self.restriction(), self.some
        on_match = {"onMatch": self.pick([None, "include", "exclude", "exclude"])}
        regex = element("regex", self.pick(["EN.*", ".*o.*", ".*NEWS.*"]))
        case = {"caseSensitive": self.pick(FLAG)}
        steps = [
            handler("ReplaceTagger", only, *some(self.replace)),
            handler("ReplaceTagger", only, *some(self.replace)),
            handler("RegexTagger", only, self.fields(), *some(self.pattern)),
            handler("ConstantTagger", only, *some(self.constant, 3), onSet=self.pick(ON_SET)),
            handler("CopyTagger", only, element("copy", self.fields(), **self.target())),
            handler("RenameTagger", only, element("rename", self.fields(), **self.target())),
            handler("DeleteTagger", only, self.fields()),
            handler("KeepOnlyTagger", only, self.fields()),
            handler("CurrentDateTagger", only, format="yyyy 'AD'", **self.target()),
        ]
        filters = [
            handler("TextFilter", only, self.fields(), self.value(), **on_match),
            handler("ReferenceFilter", only, self.value(), **on_match),
            handler("EmptyFilter", only, self.fields(), **on_match),
            handler(
                "RegexMetadataFilter", only, regex, field=self.pick(FIELDS), **on_match, **case
            ),
            handler("RegexReferenceFilter", only, regex, **on_match, **case),
        ]
        return self.pick(self.pick([steps, steps, steps, filters]))

    def on_content(self) -> str:
        only, some = self.restriction(), self.some
        steps = [
            *[handler("DOMTagger", only, *some(self.dom, 3))] * 4,
            handler("ReplaceTransformer", only, element("replace", self.change())),
            handler("RegexTagger", only, *some(self.pattern)),
            handler("TextPatternTagger", only, *some(self.pattern)),
            handler("StripBetweenTransformer", only, *some(self.strip)),
            handler("TextFilter", only, element("fieldMatcher"), self.value(), onMatch="exclude"),
            handler("RegexContentFilter", only, element("regex", ".*LOT.*")),
        ]
        return self.pick(steps)

    def step(self, *, reads_content: bool) -> str:
        make = self.pick([self.on_fields, self.on_content]) if reads_content else self.on_fields
        if self.random.random() < 0.85:
            return make()
        test = element("condition", self.fields(), self.value(), **{"class": "TextCondition"})
        then = element("then", self.pick([make(), make(), "<reject/>"]))
        otherwise = self.now_and_then(lambda: element("else", make()))
        return element(self.pick(["if", "ifNot"]), test, then, otherwise)

    def configuration(self, *, parses: bool) -> str:
        """The two parsers lay text out differently, so after them only fields are read."""
        before = self.some(lambda: self.step(reads_content=True))
        after = self.some(lambda: self.step(reads_content=not parses))
        lists = element("preParseHandlers", *before), element("postParseHandlers", *after)
        return f'#set($target = "{self.pick(FIELDS)}")\n{element("importer", *lists)}'
