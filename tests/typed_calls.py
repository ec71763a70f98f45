"""Calls for a type checker, which are never made. It reports an `ignore` that has no error."""

import re
from pathlib import Path
from typing import Any, assert_type

import pandas as pd
import rubricate as rb


def right(series: "pd.Series[str]", frame: pd.DataFrame, flag: bool) -> None:
    assert_type(rb.title(Path("a.pdf"), strategy="phrase", title_max_length=None), str | None)
    assert_type(rb.title(["a"], on_error="ignore"), list[str | None])
    assert_type(rb.title(series), "pd.Series[Any]")
    assert_type(rb.between("a", "[", None, strip=True), list[str])
    assert_type(rb.between("a", re.compile("a"), "]", longest=True), str | None)
    assert_type(rb.between("a", "[", "]", spans=True), list[tuple[int, int]])
    assert_type(rb.between("a", "[", "]", first=flag), Any)
    assert_type(rb.sentences("a", "de"), list[str])
    steps = [
        rb.Parse(main_content=True, restrict_to=rb.BlankCondition("title")),
        rb.TextBetween("[", "]", field="body", to_field="x", last=True),
        rb.TextBetween(operations=[rb.Pair("[", None, to_field="x")]),
        rb.TitleGenerator(field="body", model="model.json", fallback=lambda texts: texts),
        rb.If(rb.TextCondition("kind", "memo"), then=[rb.Delete("a", "b"), rb.Constant("a", 1)]),
        rb.SaveDocument(Path("named"), name="{title}{suffix}"),
    ]
    assert_type(rb.enrich(frame, rb.Pipeline(steps), content="html"), pd.DataFrame)
    assert_type(rb.Pipeline(steps).run("in", to="out", glob=["*.pdf"]), rb.Report)
    assert_type(rb.Pipeline(steps)("Dues rise."), rb.Document)


def wrong() -> None:
    rb.title("a", stratgy="phrase")  # type: ignore[call-overload]
    rb.title("a", strategy="best")  # type: ignore[call-overload]
    rb.title(5)  # type: ignore[call-overload]
    rb.title("a").upper()  # type: ignore[union-attr]
    rb.between("a", "[", "]").upper()  # type: ignore[attr-defined]
    rb.between("a", "[", 5)  # type: ignore[call-overload]
    rb.TitleGenerator(to_feild="title")  # type: ignore[call-arg]
    rb.TextBetween("[", "]", to_field="x", first="yes")  # type: ignore[arg-type]
    rb.Parse(output="html")  # type: ignore[arg-type]
    rb.Parse().run("in", to="out", overwite=True)  # type: ignore[call-arg]
    rb.read_documents("in", on_error="skip")  # type: ignore[arg-type]
